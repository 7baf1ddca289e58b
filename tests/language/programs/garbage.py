class Link:
    def __init__(self, value, rest):
        self.value = value
        self.rest = rest


def counter():
    text = ""
    while True:
        text = text[-20:] + str(len(text))
        yield text


def churn(kept, label):
    names, chain, best = counter(), None, (0, "")
    for turn in range(3000):
        block = [turn] * 200_000 if turn % 2 else [turn]
        chain = Link((turn, next(names)), chain if turn % 7 else None)
        try:
            best = max(best, (len(block) + turn, chain.value[1]))
            kept[turn % 5] = [label, chain]
            if turn % 100 == 0:
                raise ValueError(label + str(turn))
        except ValueError as error:
            last = error
    return best, chain.value, str(last)


def main():
    kept, label = {}, "n" + str(7)
    before = [Link(n, None) for n in range(3)]
    print(churn(kept, label), [link.value for link in before], label)
    print({key: (held[0], held[1].value) for key, held in kept.items()})


main()
for word in ["a" * 3, "b" * 3]:
    rows = [[word] * 100_000 for _ in range(3)]
    print(word, len(rows), rows[-1][-1])
