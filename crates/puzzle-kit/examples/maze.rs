//! A whole day, whose shortest paths come from the `pathfinding` crate. Points and directions
//! work as its nodes without any conversion.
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
    let start = grid.position(&'S').context("the maze has no S")?;
    let end = grid.position(&'E').context("the maze has no E")?;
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
        let mut moves = vec![
            ((point, facing.rotate_cw()), turn_cost),
            ((point, facing.rotate_ccw()), turn_cost),
        ];
        if is_open(maze, point + facing) {
            moves.push(((point + facing, facing), 1));
        }
        moves
    };
    let start = (maze.start, Direction::Right);
    let (_path, cost) =
        dijkstra(&start, moves, |&(point, _)| point == maze.end).context("no way through")?;
    Ok(cost)
}

#[test]
fn the_way_around_a_wall_takes_two_turns() -> Result<()> {
    let maze = parse("S..\n##.\nE..")?;
    assert_eq!((part1(&maze)?, part2(&maze)?), (6, 26));
    Ok(())
}
