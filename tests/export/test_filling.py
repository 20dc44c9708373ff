def listed(*rows, priority=1, headings="Name | Address | Town | Postcode | Email | Date of Birth"):
    return "\n".join([headings, *rows]), {"priority": priority}


SELECT = listed("Isla Fenn | 14 High Street | Margate | CT23 6RF | | ")


def test_blanks_come_from_the_best_drop_that_has_them(job):
    worse = listed("Isla Fenn | 14 High Street | Margate | CT23 6RF | isla@example.net | 1970-03-21", priority=3)
    better = listed("I Fenn | 14 High St | Margate | CT23 6RF | isla@example.org | ", priority=2)
    done = job(SELECT, worse, better, fill_blanks=True)
    assert done.lines("cleaned")[1] == [
        *("Isla Fenn", "14 High Street", "Margate", "CT23 6RF", "isla@example.org", "1970-03-21"),
        "Email from c 1; Date of Birth from b 1",
    ]
    assert done.column("marked", "Email")[0] == ""
    assert job(SELECT, worse).column("cleaned", "Email") == [""]


def test_an_address_is_completed_only_from_one_that_agrees_with_it(job):
    select = listed("Isla Fenn | 14 High Street | | | | ", "Omar Tull | | | | | ", "Una Birtle | 9 Dock Road | | | | ")
    drops = listed(
        "Isla Fenn | 3 Weir Close | Bath | BA2 6PL | | ",
        "Omar Tull | 1 Ash Lane | York | YO1 7HH | | ",
        "Omar Tull | 1 Ash Lane | | | | ",
        "Una Birtle | 9 DOCK ROAD | Hull | HU1 1AA | | ",
        priority=2,
    )
    done = job(select, drops, settings={"levels": ["name_only"]}, fill_blanks=True)
    assert [line[1:4] for line in done.lines("cleaned")[1:]] == [
        ["14 High Street", "", ""],
        ["1 Ash Lane", "York", "YO1 7HH"],
        ["9 DOCK ROAD", "Hull", "HU1 1AA"],
    ]
    assert done.column("cleaned", "dedupe_filled") == ["", "address from b 2", "address from b 4"]


def test_a_relative_gives_a_way_to_reach_the_house_but_not_a_birth_date(job):
    son = listed("Rory Fenn | 14 High Street | Margate | CT23 6RF | fenns@example.org | 1999-03-21", priority=2)
    done = job(SELECT, son, settings={"levels": ["family"]}, fill_blanks=True)
    assert done.lines("cleaned")[1][4:] == ["fenns@example.org", "", "Email from b 1"]


def test_list_count_counts_each_list_once(job):
    isla, omar = "Isla Fenn | 14 High Street | Margate | CT23 6RF | | ", "Omar Tull | 1 Ash Lane | York | YO1 7HH | | "
    done = job(listed(isla, isla, omar), listed(isla, isla, priority=2), listed(isla, priority=2), list_count=True)
    assert done.column("cleaned", "dedupe_lists") == ["3", "1"]


def test_no_flag_is_copied_nor_an_email_that_a_flag_refuses_nor_anything_of_a_row_that_has_gone(job):
    headings, isla = (
        "Name | Address | Postcode | Email | Phone | Do Not Email | Gone Away",
        "Isla Fenn | 14 High Street",
    )
    done = job(
        listed(f"{isla} | | | | |", headings=headings),
        listed(f"{isla} | CT23 6RF | isla@example.net | 01843 496999 | | Y", headings=headings, priority=2),
        listed(f"{isla} | | isla@example.org | 01843 496000 | Y | N", headings=headings, priority=3),
        settings={"text.drop_excluded": False, "levels": ["name_only"]},
        fill_blanks=True,
    )
    assert done.lines("cleaned")[1][2:] == ["", "", "01843 496000", "", "", "Phone from c 1"]


def test_each_block_moves_as_one_and_the_select_is_still_mailed_where_it_was(job):
    headings = "Name | Home Street | Home Zip | Work Street | Work Zip"
    selects = listed("Isla Fenn | 14 High Street | | |", "Omar Tull | | | 9 Dock Road |", headings=headings)
    drops = listed(
        "Isla Fenn | 3 Weir Close | BA2 6PL | 7 Quay Street | TR1 2HB",
        "Omar Tull | 1 Ash Lane | YO1 7HH | 9 Dock Road | HU1 1AA",
        headings=headings,
        priority=2,
    )
    done = job(selects, drops, settings={"levels": ["name_only"]}, fill_blanks=True)
    assert [line[1:5] for line in done.lines("cleaned")[1:]] == [
        ["14 High Street", "", "7 Quay Street", "TR1 2HB"],
        ["", "", "9 Dock Road", "HU1 1AA"],
    ]
