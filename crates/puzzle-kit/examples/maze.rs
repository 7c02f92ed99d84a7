//! A whole day, whose shortest paths come from the `pathfinding` crate. Points and directions
//! are its nodes as they are.
//!
//! The input is a maze of `#` and `.`, with a start `S` and an end `E`. Part 1 is the fewest steps
//! between them. Part 2 is the lowest cost if a step costs 1 and a quarter turn costs 10.

use anyhow::{Context, Result};
use grid_geometry::{Direction, Grid, Point2};
use pathfinding::prelude::{bfs, dijkstra};

puzzle_kit::solution!(parse, part1, part2);

struct Maze {
    grid: Grid<char>,
    start: Point2,
    end: Point2,
}

fn parse(text: &str) -> Result<Maze> {
    let grid: Grid<char> = text.parse()?;
    let (start, end) = grid.position(&'S').zip(grid.position(&'E')).context("no S or no E")?;
    Ok(Maze { grid, start, end })
}

fn is_open(maze: &Maze, point: Point2) -> bool {
    maze.grid.get(point).is_some_and(|&cell| cell != '#')
}

fn part1(maze: &Maze) -> Result<usize> {
    let moves = |point: &Point2| point.orthogonal_neighbors().filter(|&next| is_open(maze, next));
    let path = bfs(&maze.start, moves, |&point| point == maze.end).context("no way through")?;
    puzzle_kit::draw(&maze.grid).path(&path);
    Ok(path.len() - 1)
}

fn part2(maze: &Maze) -> Result<u32> {
    let turn_cost = puzzle_kit::param("turn_cost", 10)?;
    let moves = |&(point, facing): &(Point2, Direction)| {
        let turns = [facing.rotate_cw(), facing.rotate_ccw()].map(|to| ((point, to), turn_cost));
        let step = is_open(maze, point + facing).then_some(((point + facing, facing), 1));
        turns.into_iter().chain(step)
    };
    let found = dijkstra(&(maze.start, Direction::Right), moves, |&(point, _)| point == maze.end);
    Ok(found.context("no way through")?.1)
}

#[test]
fn the_way_round_a_wall_takes_two_turns() -> Result<()> {
    let maze = parse("S..\n##.\nE..")?;
    assert_eq!((part1(&maze)?, part2(&maze)?), (6, 26));
    Ok(())
}
