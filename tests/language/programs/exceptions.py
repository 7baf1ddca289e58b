class GameError(Exception): ...


class OutOfGold(GameError):
    def __init__(self, missing):
        super().__init__(f"{missing} short")
        self.missing = missing


def buy(price):
    try:
        if price > 10:
            raise OutOfGold(price - 10)
        if price < 0:
            raise GameError
        share = 10 // price
    except OutOfGold as error:
        print("caught", error, error.missing, error.args)
        return -1
    except ZeroDivisionError:
        raise ValueError("free", price) from None
    else:
        return share
    finally:
        print("finally", price)


for price in (5, 12, 0, -1):
    try:
        print(buy(price))
    except Exception as error:
        print(type(error).__name__, repr(error), error, isinstance(error, GameError))


def leave():
    for i in range(3):
        try:
            if i == 0:
                continue
            break
        finally:
            print("left", i)
    try:
        return "try"
    finally:
        return "finally"


print(leave())
try:
    try:
        try:
            {}["k"]
        except LookupError:
            raise
    except KeyError as error:
        raise RuntimeError("wrapped") from error
except RuntimeError as error:
    print(error, repr(error.__cause__))
try:
    assert price > 0, "must be positive"
except AssertionError as error:
    print(error)
