word = "Hello, wörld"
print(len(word), word[0], word[-1], word[7:], word[::-1], word[1:9:3], word[5:2], word[-100:100])
print(word + "!", word * 2, 0 * word, "wö" in word, "x" not in word, [c for c in word[:3]])
wide = "a→b🙂c"
print(
    len(wide), wide[1], wide[2:3] == "b", wide[::2] == "abc", ord(wide[3]), chr(8594), word + wide
)
print(
    "abc" < "abd",
    "ab" < "abc",
    "b" >= "abc",
    "é" < "→",
    "a" != "a",
    sorted(["pear", "Fig", "apple", ""]),
)
print(
    ", ".join(["a", "→", "c"]),
    "".join(reversed("abc")),
    "-".join("xyz"),
    "→".join(["a"]) == "a",
    repr("".join([])),
)
built = other = ""
kept = []
for i in range(200):
    built += str(i)
    other += "→" if i == 150 else "."
    if i % 70 == 0:
        kept.append(built + "?")
print(built, other, kept)
print({built: 1}["".join(str(i) for i in range(200))])
print(repr("it's"), repr('a"b\n\t\\'), ascii(wide), str(12), str(None), str([1.0, "a"]))
try:
    word[50]
except IndexError as error:
    print(error)
