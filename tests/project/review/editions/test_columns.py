"""Several phones, blocks of name and address, and columns that gain a role, from one month to the next."""

from tests.project.jobs import Job
from workbench.project.review import marking

BLOCKS = ["Ref", "Billing Name", "Billing Street", "Billing Zip", "Shipping Name", "Shipping Street", "Shipping Zip"]
ORDERS = [
    ["a1", "Ida Frome", "5 Saltings Way", "CM9 6HX", "Basil Kemp", "7 Quay Street", "TR1 2HB"],
    ["b1", "", "", "", "Owen Gee", "9 Mill Lane", "LS6 2AB"],
    ["c1", "Priya Nair", "27 Station Road", "BA2 3QR", "", "", ""],
]
PHONES = ["Name", "Address", "Postcode", "Phone", "Mobile"]


def test_blocks_are_saved_and_take_edits_and_added_rows(tmp_path):
    job = Job.start(tmp_path, ORDERS, BLOCKS).do(marking.drop, "a1", even_last=True)
    job.edit("b1", **{"Shipping Name": "Owen Glee"})
    added = {"Ref": "c2", "Shipping Name": "Priya Nair", "Shipping Street": "27 Station Rd", "Shipping Zip": "BA2 3QR"}
    job.project.take(marking.add_row(job.review, 0, added))
    job.save()
    job = job.reopened()
    assert [job.review.cells.name(row) for row in range(4)] == ["Ida Frome", "Owen Glee", "Priya Nair", "Priya Nair"]
    assert job.run().groups() == [["c1", "c2"]]
    gift_elsewhere = [*ORDERS[0][:4], "Dean Mason", "67 London Road", "NN17 0RF"]
    job.set("output.salutations", True).run([*ORDERS[:0:-1], gift_elsewhere], BLOCKS)
    assert [row["dedupe_addressee"] for row in job.export("cleaned")] == ["Priya Nair", "Owen Glee"]
    assert job.asked() == []
    job.run([row[:4] for row in ORDERS if row[1]], ["Ref", "Name", "Address", "Postcode"])
    assert job.mailed("a") == [] and job.asked() == []


def test_phones_may_change_columns_and_a_column_may_gain_a_role(tmp_path):
    ida = ["Ida Frome", "5 Saltings Way", "CM9 6HX", "01621 496000", "07700 900123"]
    owen = ["Owen Gee", "9 Mill Lane", "LS6 2AB", "", "07700 900456"]
    job = Job.start(tmp_path, [ida, owen], PHONES).set("sources.0.columns", {"Mobile": "ignore"}).run()
    job.do(marking.drop, "1", "2", even_last=True).set("sources.0.columns", {})
    owen[4] = "07700 900789"
    assert job.run([ida, owen], PHONES).mailed() == [] and job.asked() == []
    assert job.run([[*ida[:3], ida[4], ida[3]], owen], PHONES).mailed() == [] and job.asked() == []
