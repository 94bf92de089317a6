import { describe, expect, it } from 'vitest';
import { chase } from '../../../src/turret/chase.js';
import { seeded } from '../../support/random.js';

function after({ position = 0, velocity = 0, goal, goalVelocity = 0, speed = 10 }, seconds) {
  const moved = chase({ position, velocity }, { position: goal, velocity: goalVelocity }, speed, 5, seconds, {});
  return [moved.position, moved.velocity];
}

describe('chase', () => {
  it('speeds up, cruises, brakes and stops exactly', () => {
    expect(after({ goal: 100 }, 2)).toEqual([10, 10]);
    expect(after({ goal: 100 }, 6)).toEqual([50, 10]);
    expect(after({ goal: 100 }, 11)[0]).toBeCloseTo(97.5, 12);
    expect(after({ goal: 100 }, 1e9)).toEqual([100, 0]);
  });

  it('turns half way when it never reaches top speed', () => {
    expect(after({ goal: -20, speed: Infinity }, 2)).toEqual([-10, -10]);
    expect(after({ goal: -20, speed: Infinity }, 4)[0]).toBe(-20);
  });

  it('brakes past a goal that is too close, and comes back', () => {
    expect(after({ goal: 1, velocity: 10 }, 2)).toEqual([10, 0]);
    expect(after({ goal: 1, velocity: 10 }, 5)).toEqual([1, 0]);
  });

  it('matches a moving goal, and runs flat out after one that is too fast', () => {
    expect(after({ goal: 33, goalVelocity: 3 }, 10)).toEqual([33, 3]);
    expect(after({ goal: 300, goalVelocity: 30 }, 10)).toEqual([90, 10]);
  });

  it('stays put with no speed', () => {
    expect(after({ goal: 5, goalVelocity: 1, speed: 0 }, 3)).toEqual([0, 0]);
  });

  it('gives the same in one step as in many (seed 1)', () => {
    const { between } = seeded(1);
    for (let trial = 0; trial < 500; trial++) {
      const [start, goalVelocity, seconds] = [between(-30, 30), between(-9, 9), between(0, 8)];
      const fields = { velocity: between(-10, 10), goalVelocity, goal: start + goalVelocity * seconds };
      const stepped = { ...fields };
      for (let i = 1; i <= 50; i++) {
        stepped.goal = start + (goalVelocity * seconds * i) / 50;
        [stepped.position, stepped.velocity] = after(stepped, seconds / 50);
      }
      const [position, velocity] = after(fields, seconds);
      expect(stepped.position).toBeCloseTo(position, 5);
      expect(stepped.velocity).toBeCloseTo(velocity, 5);
    }
  });
});
