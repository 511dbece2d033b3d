"""A square grid of nodes whose walls are a colour. The search draws as it goes, paints its path and returns True."""

import pygame

WINDOW = pygame.display.set_mode((600, 600))


class Square:
    def __init__(self, row, col, width, total_rows):
        self.row, self.col, self.left, self.total_rows = row, col, col * width, total_rows
        self.colour = "white"
        self.neighbours = []

    def make_barrier(self):
        self.colour = "black"

    def make_path(self):
        self.colour = "purple"

    def update_neighbours(self, grid):
        beside = (self.row + 1, self.col), (self.row - 1, self.col), (self.row, self.col + 1), (self.row, self.col - 1)
        inside = [grid[r][c] for r, c in beside if 0 <= r < self.total_rows and 0 <= c < self.total_rows]
        self.neighbours = [square for square in inside if square.colour != "black"]


def algorithm(draw, grid, start, end):
    queue, came_from = [start], {}
    while queue:
        pygame.event.get()
        square = queue.pop(0)
        if square is end:
            while square in came_from:
                square = came_from[square]
                square.make_path()
            return True
        for other in square.neighbours:
            if other is not start and other not in came_from:
                came_from[other] = square
                queue.append(other)
        draw()
    return False
