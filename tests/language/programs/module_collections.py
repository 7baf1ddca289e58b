from collections import Counter, OrderedDict, defaultdict, deque

queue = deque([1, 2, 3])
queue.append(4)
queue.appendleft(0)
print(queue, queue.popleft(), queue.pop(), queue[0], queue[-1], len(queue), 2 in queue)
queue.rotate(1)
recent = deque("abcde", maxlen=3)
recent.append("f")
print(queue, recent, list(reversed(recent)), [c for c in recent])
groups, counts = defaultdict(list), defaultdict(int)
for word in "a bb cc d a".split():
    groups[len(word)].append(word)
    counts[word] += 1
nested = defaultdict(lambda: defaultdict(float))
nested["a"]["b"] += 1
print(groups, dict(counts), nested["a"]["b"], counts.get("z"))
letters = Counter("mississippi")
letters.update("miss")
print(letters, letters.most_common(2), letters["z"], letters - Counter("sss"), letters.total())
ordered = OrderedDict(a=1, b=2, c=3)
ordered.move_to_end("a")
print(ordered.popitem(last=False), list(ordered.items()))
