print("hello")
print(1 + 2, "é→🙂", True, None)
print("a", "b", sep="-", end="!\n")
print()
