// An adjacency object, and a heuristic that is passed in but cannot mislead a breadth-first search.
function bfs(graph, start, goal, heuristic) {
  const [queue, seen] = [[[start]], new Set([start])];
  while (queue.length) {
    const path = queue.shift();
    if (path.at(-1) === goal) return { path, estimate: heuristic(start, goal) };
    for (const key of graph[path.at(-1)]) if (!seen.has(key) && seen.add(key)) queue.push([...path, key]);
  }
  return { path: null };
}
