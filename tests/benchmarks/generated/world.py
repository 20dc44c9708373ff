"""Invents streets, and the people and firms on them. Relatives, neighbours and namesakes are the hard cases."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, count

from faker.providers.person import de_DE, en_GB, en_IE, en_IN, en_US, es_ES, fr_FR, it_IT

UK_TOWNS = """\
Bath,Somerset,BA;Bedford,Bedfordshire,MK;Birmingham,West Midlands,B;Bolton,Lancashire,BL
Bradford,West Yorkshire,BD;Brighton,East Sussex,BN;Bristol,,BS;Cambridge,Cambridgeshire,CB;Canterbury,Kent,CT
Cardiff,,CF;Carlisle,Cumbria,CA;Chester,Cheshire,CH;Colchester,Essex,CO;Coventry,West Midlands,CV
Derby,Derbyshire,DE;Dundee,Angus,DD;Durham,County Durham,DH;Edinburgh,Midlothian,EH;Exeter,Devon,EX;Glasgow,,G
Guildford,Surrey,GU;Hereford,Herefordshire,HR;Hull,East Yorkshire,HU;Ipswich,Suffolk,IP;Leeds,West Yorkshire,LS
Lincoln,Lincolnshire,LN;Liverpool,Merseyside,L;London,,SE;London,,N;London,,E;Manchester,,M;Norwich,Norfolk,NR
Nottingham,Nottinghamshire,NG;Oxford,Oxfordshire,OX;Plymouth,Devon,PL;Reading,Berkshire,RG;Salisbury,Wiltshire,SP
Sheffield,South Yorkshire,S;Shrewsbury,Shropshire,SY;Swansea,,SA;Taunton,Somerset,TA;Truro,Cornwall,TR
York,North Yorkshire,YO"""
US_TOWNS = """\
Albany,NY,122;Atlanta,GA,303;Austin,TX,787;Baltimore,MD,212;Boise,ID,837;Boston,MA,021;Chicago,IL,606
Columbus,OH,432;Dallas,TX,752;Denver,CO,802;Detroit,MI,482;Fresno,CA,937;Hartford,CT,061;Houston,TX,770
Madison,WI,537;Memphis,TN,381;Miami,FL,331;Newark,NJ,071;Omaha,NE,681;Phoenix,AZ,850;Portland,OR,972
Providence,RI,029;Raleigh,NC,276;Richmond,VA,232;Sacramento,CA,958;Seattle,WA,981;Tampa,FL,336;Tucson,AZ,857
Tulsa,OK,741;Wichita,KS,672"""
STREET_NAMES = """Church Mill Station Park Victoria Manor Chapel School Orchard Meadow Bridge Castle Spring Market Abbey
Oak Elm Willow Cedar Maple Beech Birch Holly Rowan Highfield Woodland Riverside Hillside Lake Forest Harbour Quarry"""
UK_STREET_TYPES = "Road Road Road Street Street Lane Close Avenue Drive Crescent Gardens Terrace Way Place"
US_STREET_TYPES = "Street Street Street Avenue Avenue Road Drive Lane Court Boulevard Circle Place"
TRADES = """Architects Bakery Builders Catering Dental Electrical Engineering Florists Haulage Insurance Joinery
Lettings Motors Opticians Plumbing Printing Roofing Services Software Solicitors Supplies Surveyors Travel"""
JOBS = ["Managing Director", "Office Manager", "Finance Director", "Head of Purchasing", "Partner", ""]


@dataclass(slots=True)
class Record:
    flat: str = ""
    building: str = ""
    number: str = ""
    street: str = ""
    town: str = ""
    region: str = ""
    postcode: str = ""
    title: str = ""
    forename: str = ""
    middle: str = ""
    surname: str = ""
    suffix: str = ""
    company: str = ""
    job: str = ""
    phone: str = ""
    email: str = ""
    # The answer key: records that share one of these numbers are one addressee at that level.
    individual: int = 0
    family: int = 0
    address: int = 0
    business: int = 0


class Pool:
    """Names to draw from: by weight where Faker gives weights."""

    def __init__(self, rng, names):
        self.rng, self.names = rng, sorted(names)
        self.totals = list(accumulate(names[name] for name in self.names)) if isinstance(names, dict) else None

    def __call__(self):
        return self.rng.choices(self.names, cum_weights=self.totals)[0]


class World:
    def __init__(self, country: str, seed: int):
        self.rng = rng = random.Random(seed)
        self.us = country == "us"
        local = (en_US if self.us else en_GB).Provider
        self.forenames = {"M": Pool(rng, local.first_names_male), "F": Pool(rng, local.first_names_female)}
        self.common_surname = Pool(rng, local.last_names)
        abroad = [de_DE, en_IE, en_IN, en_US, es_ES, fr_FR, it_IT]
        self.rare_surname = Pool(rng, {name for locale in abroad for name in locale.Provider.last_names})
        self.towns = _places(US_TOWNS if self.us else UK_TOWNS)
        self.street_name, self.trade = Pool(rng, STREET_NAMES.split()), Pool(rng, TRADES.split())
        self.street_type = Pool(rng, (US_STREET_TYPES if self.us else UK_STREET_TYPES).split())
        self.numbers = count(1)
        self.streets = set()

    def chance(self, probability):
        return self.rng.random() < probability

    def residents(self) -> Iterator[Record]:
        """People without end, a household at a time."""
        for door in self._doors():
            surname, family, sexes = self._surname(), next(self.numbers), self.rng.sample("MFMF", 4)
            door.phone = self._phone() if self.chance(0.4) else ""
            names = set()
            for sex in sexes[: self.rng.choices([1, 2, 3, 4], [68, 24, 6, 2])[0]]:
                person = self._person(door, sex, surname if self.chance(0.8) else self._surname())
                person.family = family if person.surname == surname else next(self.numbers)
                if person.forename in names:
                    continue
                names.add(person.forename)
                if self.us and person.title == "Mr" and self.chance(0.01):
                    person.suffix = "Sr"
                    yield replace(person, suffix="Jr", email="", individual=next(self.numbers))
                yield person

    def contacts(self) -> Iterator[Record]:
        """People at work, with some firms sharing a building."""
        for door in self._doors():
            for name in sorted({self._firm() for _ in range(self.rng.choices([1, 2, 6], [85, 12, 3])[0])}):
                firm = replace(door, company=name, phone=self._phone(), business=next(self.numbers))
                for _ in range(self.rng.choices([1, 2], [85, 15])[0]):
                    contact = self._person(firm, self.rng.choice("MF"), self._surname())
                    contact.job, contact.family = self.rng.choice(JOBS), next(self.numbers)
                    yield contact

    def _person(self, place, sex, surname):
        forename, number = self.forenames[sex](), next(self.numbers)
        title = "Dr" if self.chance(0.03) else "Mr" if sex == "M" else self.rng.choice(["Mrs", "Mrs", "Ms", "Miss"])
        mailbox = "".join(filter(str.isalpha, surname.encode("ascii", "ignore").decode()))
        email = f"{forename}.{mailbox}{number % 997}@example.{self.rng.choice(['com', 'net', 'org'])}".lower()
        return replace(
            place,
            title=title,
            forename=forename,
            middle=self.forenames[sex]() if self.chance(0.2) else "",
            surname=surname,
            email=email if self.chance(0.45) else "",
            individual=number,
        )

    def _surname(self):
        if self.chance(0.02):
            return f"{self.common_surname()}-{self.common_surname()}"
        return self.rare_surname() if self.chance(0.2) else self.common_surname()

    def _firm(self):
        stem = self.rng.choice([self._surname(), self.street_name(), f"{self._surname()} & {self._surname()}"])
        return f"{stem} {self.trade()}{self.rng.choice(['', ' Ltd', ' Ltd', ' Limited', ' LLP', ' plc'])}"

    def _phone(self):
        """From ranges that are set aside for fiction."""
        if self.us:
            return f"({self.rng.randint(201, 989)}) 555-01{self.rng.randint(0, 99):02}"
        return f"01632 {self.rng.randint(200_000, 999_999)}"

    def _doors(self) -> Iterator[Record]:
        rng = self.rng
        while True:
            street = self._street()
            for number in rng.sample(range(1, 4000 if self.us else 90), rng.randint(1, 7)):
                door = replace(street, number=str(number))
                flats = [str(flat) for flat in rng.sample(range(1, 20), 3)] if self.chance(0.06) else [""]
                if self.chance(0.03) and not self.us:
                    door.number, door.building = "", f"{self.rare_surname()} {rng.choice(['Cottage', 'House', 'Farm'])}"
                for flat in flats:
                    yield replace(door, flat=flat, address=next(self.numbers))

    def _street(self):
        rng = self.rng
        while True:
            town, region, area = rng.choice(self.towns)
            stem = self.street_name() if self.chance(0.55) else self.common_surname()
            side = rng.choice(["North ", "South ", "East ", "West "]) if self.us and self.chance(0.2) else ""
            street = f"{side}{stem} {self.street_type()}"
            # One town has one street of a name, until a very long list has used up the likely ones.
            if (town, street) not in self.streets or self.chance(0.01):
                break
        self.streets.add((town, street))
        if self.us:
            postcode = f"{area}{rng.randint(1, 99):02}-{rng.randint(1000, 9999)}"
        else:
            postcode = (
                f"{area}{rng.randint(1, 19)} {rng.randint(0, 9)}{''.join(rng.choices('ABDEFHJLNPQRSTUWXY', k=2))}"
            )
        return Record(street=street, town=town, region=region, postcode=postcode)


def _places(text):
    return [place.split(",") for place in text.replace("\n", ";").split(";")]
