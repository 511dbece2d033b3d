"""An adjacency dict with costs. It returns a map of parents."""


def search(graph, source, target):
    queue, parents = [source], {source: None}
    while queue and target not in parents:
        vertex = queue.pop(0)
        for other, cost in graph[vertex].items():
            if cost == 1 and other not in parents:
                parents[other] = vertex
                queue.append(other)
    return parents
