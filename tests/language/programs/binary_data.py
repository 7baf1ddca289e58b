data = "héllo →".encode()
print(data, len(data), data[1], data[-3:], data.decode(), list(data[:3]), data.hex(), data + b"!")
print(
    bytes(2),
    bytes([65, 66]),
    b"ab" * 2,
    b"a" < b"b",
    b"ll" in data,
    data.find(b"l"),
    bytes.fromhex("0a ff"),
)
buffer = bytearray(b"abc")
buffer.append(100)
buffer += b"ef"
buffer.extend([1, 2])
buffer[0] = 65
buffer[1:3] = b"-"
del buffer[-1]
print(buffer, buffer.pop(), bytes(buffer), buffer == b"A-def", {b"k": 1}[b"k"])
print("é".encode("latin-1"), b"a\xff".decode("utf-8", "replace"), b",".join(b"a b".split(b" ")))
try:
    b"a\xff".decode()
except UnicodeDecodeError as error:
    print(error)
try:
    buffer.append(256)
except ValueError as error:
    print(error)

line = b" \tGET /Map\xe9 \x1c  now\n"
print(line.split(), line.split(None, 1), line.strip(), line.rstrip(b"w\n"), line.partition(b"/"))
print(line.upper(), bytearray(line).lower(), line.rfind(b" "), b"a".ljust(3, b"."), b"a".rjust(2))
