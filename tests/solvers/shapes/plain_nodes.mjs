// The nodes are made elsewhere. It returns those that it visited, and leaves the path in their links.
import React from "react";

export function bfs(grid, startNode, finishNode) {
  const [queue, visited] = [[startNode], []];
  startNode.isVisited = true;
  while (queue.length) {
    const node = queue.shift();
    visited.push(node);
    if (node === finishNode) break;
    const { row, col } = node;
    for (const other of [grid[row - 1]?.[col], grid[row + 1]?.[col], grid[row][col - 1], grid[row][col + 1]]) {
      if (!other || other.isWall || other.isVisited) continue;
      other.isVisited = true;
      other.previousNode = node;
      queue.push(other);
    }
  }
  return visited;
}

export const Board = () => React.createElement("div");
