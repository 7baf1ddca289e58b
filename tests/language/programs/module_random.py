import random

random.seed(7)
print(
    random.random(),
    random.randint(1, 6),
    random.randrange(0, 100, 5),
    random.uniform(-1, 1),
    random.getrandbits(40),
)
cards = list(range(10))
random.shuffle(cards)
print(
    cards,
    random.choice("abc"),
    random.sample(cards, 3),
    random.choices("xyz", weights=[1, 2, 7], k=5),
)
own = random.Random(42)
print(own.random(), own.choice([(0, 1), (1, 0)]), round(own.gauss(0, 1), 9), random.random())
