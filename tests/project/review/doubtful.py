"""A fictional list with three kinds of doubt. The first letter of a ref says which."""

HEADINGS = ["Ref", "Name", "Address", "Town", "Postcode", "Phone"]
DOUBTFUL = [
    ["i1", "Mr John Hale", "14 High Street", "Margate", "CT23 6RF", ""],
    ["i2", "Mr John Hale", "14 High Street", "Margate", "CT23 6RF", ""],
    ["i3", "Mr J Hale", "14 High Street", "Margate", "CT23 6RF", ""],
    ["i4", "Mr J Hale", "14 High Street", "Margate", "CT23 6RF", ""],
    ["f1", "Ron Whitlock", "1 Ash Lane", "York", "YO1 7HH", ""],
    ["f2", "Roy Whitlock", "1 Ash Lane", "York", "YO1 7HH", ""],
    ["r1", "Ms Ottilie Varnhagen", "12 Alder Street", "Leeds", "LS6 2AB", "0113 496 0417"],
    ["r2", "Ms Ottilie Brandreth", "12 Alder Street", "Leeds", "LS6 2AB", "0113 496 0417"],
    ["u1", "Ms Priya Nair", "27 Station Road", "Bath", "BA2 3QR", ""],
]
