from abc import ABC, abstractmethod


class Shape(ABC):
    sides = 0

    def __init__(self, name):
        self.name = name

    @abstractmethod
    def area(self): ...
    def __str__(self):
        return f"{type(self).__name__} {self.name} {self.sides} {self.area()}"


class Rectangle(Shape):
    sides = 4

    def __init__(self, width, height):
        super().__init__("box")
        self.width, self.height = width, height

    def area(self):
        return self.width * self.height


class Square(Rectangle):
    def __init__(self, side):
        Rectangle.__init__(self, side, side)


class Circle(Shape):
    def area(self):
        return 3.14

    def roll(self):
        return "rolls"


for shape in [Rectangle(2, 3), Square(2), Circle("disc")]:
    print(
        shape,
        isinstance(shape, Rectangle),
        type(shape) is Rectangle,
        shape.roll() if shape.name == "disc" else "",
    )
try:
    Shape("none")
except TypeError as error:
    print(error)


class Base:
    def __init__(self):
        self.log = ["base"]

    def act(self):
        return "base"


class Flying(Base):
    def __init__(self):
        super().__init__()
        self.log.append("wings")

    def act(self):
        return "fly " + super().act()


class Swimming(Base):
    def __init__(self):
        super().__init__()
        self.log.append("fins")

    def act(self):
        return "swim " + super().act()


class Duck(Flying, Swimming): ...


for kind in [Base, Flying, Duck]:
    print(kind, kind.__name__, kind().act(), kind().log, issubclass(kind, Swimming))
