import bisect
import heapq
import string
import sys

heap = [(5, "e"), (1, "a"), (3, "c")]
heapq.heapify(heap)
heapq.heappush(heap, (2, "b"))
print(
    heap,
    [heapq.heappop(heap) for _ in range(3)],
    heapq.nlargest(2, [4, 9, 1]),
    list(heapq.merge([1, 4], [2, 3])),
)
scores = [10, 20, 20, 30]
bisect.insort(scores, 25)
print(scores, bisect.bisect_left(scores, 20), bisect.bisect(scores, 20))
print(string.ascii_lowercase[:3], string.digits, sys.maxsize)
sys.stdout.write("written\n")
