import { Canvas, useFrame } from '@react-three/fiber';
import { type ReactNode, StrictMode, useState } from 'react';
import { createPortal } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { find } from '../../shared/dom.js';
import { createRenderer } from '../../shared/renderer.js';
import { letSwipesScroll } from '../common/sliders.js';
import { Patrol } from './Patrol.js';
import type { ViewName } from './recipe.js';

const VIEW_NAMES: ViewName[] = ['Island', 'Jetty', 'Aboard'];

letSwipesScroll(find('.card'));
const stage = find('.stage');
// Fiber makes its own renderer later, and has no place for a notice. This one only finds out whether it can.
createRenderer(stage, {}).forceContextLoss();

interface SliderProps {
  label: string;
  range: [number, number];
  value: number;
  onChange(value: number): void;
}

function Slider({ label, range: [min, max], value, onChange }: SliderProps): ReactNode {
  return (
    <label>
      {label}
      <input
        type="range"
        step={0.5}
        {...{ min, max, value }}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
    </label>
  );
}

/** Writes to the page directly, as setting state on each frame would itself cause renders. */
function FrameCounter(): null {
  useFrame(({ gl }) => find('#frames').replaceChildren(`${gl.info.render.frame}`));
  return null;
}

function App(): ReactNode {
  const [speed, setSpeed] = useState(5);
  const [height, setHeight] = useState(18);
  const [view, setView] = useState({ name: VIEW_NAMES[0] });
  const panel = (
    <>
      <dl>
        <div>
          <dt>frames rendered</dt>
          <dd id="frames" />
        </div>
      </dl>
      <Slider label="Speed" range={[0, 12]} value={speed} onChange={setSpeed} />
      <Slider label="Height" range={[11, 24]} value={height} onChange={setHeight} />
      <div className="views">
        {VIEW_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            className="button"
            aria-pressed={name === view.name}
            onClick={() => setView({ name })}
          >
            {name}
          </button>
        ))}
      </div>
    </>
  );
  return (
    <>
      <Canvas
        frameloop="demand"
        shadows="percentage"
        flat
        camera={{ position: [44, 26, 78], fov: 42, far: 2000 }}
        style={{ position: 'absolute' }}
        onCreated={(demo) => Object.assign(window, { demo })}
      >
        <Patrol speed={speed} height={height} view={view} />
        <FrameCounter />
      </Canvas>
      {createPortal(panel, find('#panel'))}
    </>
  );
}

createRoot(stage).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
