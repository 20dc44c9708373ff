"""Legal forms and related bodies in each language."""

import pytest

from tests.engine.lists import FIRMS, missed, wrongly_joined

ONE_AND_TWO = {
    "de": (
        """Tarvo GmbH & Co. KG ~ Tarvo; Fa. Gebr. Lenz OHG ~ Gebrüder Lenz; Tarvo UG (haftungsbeschränkt) ~ Tarvo UG
        Lenz u. Söhne G.m.b.H. ~ Lenz & Söhne; TSV Tarvo e.V. ~ TSV Tarvo e. V.; Tarvo AG, Buchhaltung ~ Tarvo AG
        Bäckerei Müller ~ Baeckerei Mueller GmbH; Tarvo GmbH z.Hd. Frau Lenz ~ Tarvo GmbH""",
        """Grundschule Tarvo ~ Förderverein Grundschule Tarvo e.V.; Tarvo GmbH ~ Tarvo Verwaltungs GmbH
        Bäckerei Lenz ~ Metzgerei Lenz; Klinikum Tarvo ~ Stiftung Klinikum Tarvo""",
    ),
    "fr": (
        """SARL Tarvo ~ Tarvo S.A.R.L.; Ets Roy et Fils ~ Établissements Roy & Fils; SAS Tarvo ~ Tarvo
        Société Tarvo ~ Tarvo SA; Ecole Tarvo ~ École Tarvo; Tarvo, service comptabilité ~ Tarvo EURL""",
        "Musée Tarvo ~ Les Amis du Musée Tarvo; Boulangerie Roy ~ Pharmacie Roy; SCI Tarvo ~ SARL Tarvo",
    ),
    "nl": (
        """Tarvo B.V. ~ Tarvo BV; V.O.F. Gebr. Kok ~ Gebroeders Kok; Tarvo N.V. t.a.v. de directie ~ Tarvo
        Kok & Zn. ~ Kok en Zonen""",
        "Museum Tarvo ~ Stichting Vrienden van Museum Tarvo; Tarvo B.V. ~ Tarvo Beheer B.V.",
    ),
    "es": (
        """Tarvo, S.L. ~ Tarvo SL; Hnos. Gil S.L.U. ~ Hermanos Gil; Tarvo Sociedad Anónima ~ Tarvo S. A.
        Gil y Soler ~ Gil & Soler""",
        "Colegio Tarvo ~ AMPA Colegio Tarvo; Talleres Gil ~ Transportes Gil",
    ),
    "pt": (
        """Tarvo, Lda. ~ Tarvo; Tarvo Unipessoal Lda ~ Tarvo Ltda - ME; Tarvo S/A ~ Tarvo S.A.
        Rocha & Filhos ~ Rocha e Filhos; Tarvo & Cia. Ltda. ~ TARVO E CIA LTDA""",
        "Hospital Tarvo ~ Liga dos Amigos do Hospital Tarvo; Tarvo SA ~ Tarvo Participações SA",
    ),
    "it": (
        """Tarvo S.p.A. ~ Tarvo SPA; F.lli Riva S.n.c. ~ Fratelli Riva; Spett.le Tarvo S.r.l. ~ Tarvo
        Riva & C. S.a.s. ~ Riva""",
        "Museo Tarvo ~ Amici del Museo Tarvo; Tarvo Srl ~ Tarvo Immobiliare Srl",
    ),
    "pl": (
        """Tarvo Sp. z o.o. ~ TARVO; Tarvo sp. z o. o. sp. k. ~ Tarvo; P.P.H.U. Tarvo ~ Tarvo s.c.
        Tarvo Spółka Akcyjna ~ Tarvo S.A.; TARVO SPÓŁKA Z OGRANICZONĄ ODPOWIEDZIALNOŚCIĄ ~ Tarvo Sp.z o.o.""",
        "Szpital Tarvo ~ Fundacja Szpital Tarvo; Apteka Tarvo ~ Piekarnia Tarvo",
    ),
    "se": (
        "AB Tarvo ~ Tarvo Aktiebolag; Tarvo AB (publ) ~ Tarvo; Brf Tarvo ~ Bostadsrättsföreningen Tarvo",
        "Tarvo AB ~ Tarvo Fastigheter AB",
    ),
    "no": ("Tarvo A/S ~ Tarvo AS; A/S Tarvo ~ Tarvo ASA", "Tarvo AS ~ Tarvo Eiendom AS; Tarvo Skole ~ FAU Tarvo Skole"),
    "dk": ("Tarvo ApS ~ Tarvo; A/S Tarvo ~ Tarvo A/S; Brdr. Holm I/S ~ Brødrene Holm", "Tarvo A/S ~ Tarvo Fonden"),
}


def at_own_door(who, number):
    return f"{who} | Orvanto {number}, Kelbyvik | "


@pytest.mark.sweep
@pytest.mark.parametrize("country", ONE_AND_TWO)
def test_legal_forms_do_not_matter_but_related_bodies_do(country):
    one, two = ONE_AND_TWO[country]
    assert missed(one, at_own_door, {"nationality": country}, FIRMS) == []
    assert wrongly_joined(two, at_own_door, {"nationality": country}, FIRMS) == []
