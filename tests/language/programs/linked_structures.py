class Node:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node


def in_order(node):
    if node:
        yield from in_order(node.left)
        yield node.key
        yield from in_order(node.right)


root = None
for key in (5, 2, 8, 1, 9, 3):
    root = insert(root, key)
print(list(in_order(root)))
try:
    print(root.right.left.key)
except AttributeError as error:
    print(error)
chain = None
for n in range(4):
    chain = (n, chain)
print(chain)
trie = {}
for word in ("to", "tea"):
    level = trie
    for letter in word:
        level = level.setdefault(letter, {})
    level["$"] = True
print(trie)
