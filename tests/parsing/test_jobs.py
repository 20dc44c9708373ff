from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from workbench.parsing.jobs import seniority

FROM_THE_TOP = [
    ("Managing Director", "M.D.", "Founder & CEO", "Chief Executive Officer", "Owner/Chef", "Acting CEO"),
    ("Deputy Chief Executive", "Vice-Chair"),
    ("Chief Marketing Officer", "CFO"),
    ("Sales Director", "Vice President, Sales", "Director of Assistant Services", "Company Secretary"),
    ("Assistant Director",),
    ("Head of Purchasing", "Head of the CEO's Office"),
    ("Deputy Head", "Assistant Head of Sales"),
    ("Senior Manager",),
    ("Marketing Manager", "Head Chef"),
    ("Assistant Manager",),
    ("Team Leader", "Product Owner"),
    ("Buyer", "Sales Executive", "Adviser to the President"),
    ("Zookeeper", "Office of the CEO"),
    ("Assistant to the MD", "PA to CEO and CFO", "Director's Secretary", "Executive Assistant", "Sales Assistant"),
    ("Former Chairman", "Head of Sales (retired)"),
    ("",),
]


def test_titles_rank_by_their_structure():
    ranks = [{title: seniority(title) for title in equals} for equals in FROM_THE_TOP]
    assert [one for one in ranks if len(set(one.values())) > 1] == []
    assert [pair for pair in pairwise(ranks) if min(pair[0].values()) <= max(pair[1].values())] == []


@given(
    st.lists(st.sampled_from(["deputy", "assistant", "to", "and", "senior", "md", "trainee", "ex", "x"]), min_size=1)
)
def test_any_title_has_a_rank(words):
    assert seniority(" ".join(words)) > 0
