import { afterAll, vi } from 'vitest';

// Unit test files share their modules and globals, so each puts back what it replaced.
afterAll(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  vi.useRealTimers();
});
