WIN = 224


def table(person, club):
    return [(row["rank"], row["name"], row["points"]) for row in person.fetch(club["api"])["table"]]


def champions(person, club):
    return [(each["name"], each["points"]) for each in person.fetch(club["api"])["champions"]]
