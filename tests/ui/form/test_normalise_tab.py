from tests.ui.driving import choose, type_into, write_list

ROWS = [["Ivo Marsden", "14 High Street", "France"], ["Una Birtle", "1 Ash Lane", "Narnia"]]
HEADINGS = ["Name", "Address", "Country"]


def shown(qtbot, operator, words):
    preview = operator.window.form.tabs["Normalise"].preview
    qtbot.waitUntil(lambda: words in preview.verdict.text(), timeout=30_000)
    items = map(preview.values.topLevelItem, range(preview.values.topLevelItemCount()))
    return [(item.text(0), item.text(1)) for item in items]


def add_rule(rules, kind, **typed):
    rules.add_button.click()
    choose(rules.dialog.controls["type"].box, kind)
    for name, text in typed.items():
        type_into(rules.dialog.controls[name].edit, text)
    rules.dialog.accept()


def test_a_rule_is_previewed_before_and_after(qtbot, operator, tmp_path):
    operator.drop(write_list(tmp_path / "a.csv", ROWS, HEADINGS))
    rules = operator.control("normalise.rules")
    add_rule(rules, "Lookup", source="Country", target="ISO")
    assert shown(qtbot, operator, "1 cannot be converted") == [("Narnia", "Not converted"), ("France", "FR")]
    add_rule(rules, "Replace", source="Name", find=" ", replacement="_")
    assert shown(qtbot, operator, "Converts 2 values")[0] == ("Ivo Marsden", "Ivo_Marsden")
    rules.up_button.click()
    assert [rule.type for rule in operator.project.settings.normalise.rules] == ["replace", "lookup"]
    add_rule(rules, "Trim", source="Adress")
    shown(qtbot, operator, "Did you mean Address?")
    rules.remove_button.click()
    operator.run()
    assert operator.project.result


def test_an_incomplete_rule_stays_in_its_dialog(operator, tmp_path):
    operator.drop(write_list(tmp_path / "a.csv", ROWS, HEADINGS))
    rules = operator.control("normalise.rules")
    add_rule(rules, "Replace", source="Name")
    assert rules.dialog.isVisible() and rules.dialog.problem.text().startswith("Find:")
    assert not rules.dialog.controls["table"].isVisible() and not operator.project.settings.normalise.rules


def test_a_blocking_key_is_previewed_and_listed_among_the_keys(qtbot, operator, tmp_path):
    operator.drop(write_list(tmp_path / "a.csv", ROWS, HEADINGS))
    keys = operator.control("normalise.blocking_keys")
    keys.add_button.click()
    type_into(keys.dialog.controls["inputs"].lines[0][0], "Surname")
    keys.dialog.accept()
    assert shown(qtbot, operator, "Complete in 2 rows") == [("MARS", "1"), ("BIRT", "1")]
    operator.wait()
    assert [line.edit.text() for line in operator.control("keys.fuzzy").lines] == ["`Block 1`"]


def test_a_list_can_have_settings_of_its_own(operator, tmp_path):
    operator.drop(*(write_list(tmp_path / name, ROWS, HEADINGS) for name in ("a.csv", "b.csv")))
    add_rule(operator.control("normalise.rules"), "Trim", source="Name")
    add_rule(operator.control("sources.1.normalise.rules"), "Case", source="Name")
    choose(operator.control("sources.0.normalise.active").box, "No")
    first, second = (source.normalise for source in operator.project.settings.sources)
    assert first.active is False and [rule.type for rule in second.rules] == ["trim", "case"]
    operator.window.form.reveal("sources.0.normalise.active").reset_button.click()
    assert operator.project.settings.sources[0].normalise is None
