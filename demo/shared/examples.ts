/** The title and the summary of each `NAME.html`, in the order of the index. */
export const EXAMPLES = {
  museum: ['Museum', 'A walk from work to work, by the doors and the stairs.'],
  flyover: ['Fly-over', 'A GPS track, filmed over hills. Bring your own.'],
  chase: ['Chase', 'Game cameras that follow a car and keep out of walls.'],
  cutscene: ['Cutscene', 'Shots and blends on one clock, saved as a video.'],
  tour: ['Tour', 'A product page whose camera moves as you scroll.'],
  coaster: ['Coaster', 'Rails, banking and a train, all from one path.'],
  turrets: ['Turrets', 'Guns that lead moving targets and lob shells.'],
  traffic: ['Traffic', 'Thousands of instanced cars that keep their distance.'],
  react: ['React', 'Hooks for React Three Fiber, rendering on demand.'],
  gallery: ['Gallery', 'The interpolation functions, as plots to drag.'],
};
