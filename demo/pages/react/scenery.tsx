import { Line } from '@react-three/drei';
import { type ReactNode, type Ref, useMemo } from 'react';
import { AdditiveBlending, ConeGeometry, DoubleSide, Float32BufferAttribute, type Group, Vector3 } from 'three';
import type { WaypointPath } from 'three-path-follower';
import { createSky, HAZE } from '../../shared/sky.js';
import { createAirship, createIsland, LAMP_HEIGHT } from './models.js';

const TO_SUN = new Vector3(-0.75, 0.09, -0.65).normalize();
const BEAM_LENGTH = 30;

const [sky, island, airship] = [createSky(TO_SUN), createIsland(), createAirship()];

/** A cone from the origin along +Z, which fades out toward its wide end. */
function createBeam(): ConeGeometry {
  const beam = new ConeGeometry(4.5, BEAM_LENGTH, 32, 8, true);
  beam.translate(0, -BEAM_LENGTH / 2, 0).rotateX(-Math.PI / 2);
  const { position } = beam.attributes;
  const colors = new Float32BufferAttribute(4 * position.count, 4);
  for (let i = 0; i < position.count; i++)
    colors.setXYZW(i, 1, 0.8, 0.45, 0.4 * (1 - position.getZ(i) / BEAM_LENGTH) ** 2);
  return beam.setAttribute('color', colors);
}

export function Island(): ReactNode {
  return (
    <>
      <primitive object={sky} />
      <primitive object={island} />
      <fog attach="fog" args={[HAZE, 90, 700]} />
      <hemisphereLight args={['#b4c2ff', '#6a5a70', 1.7]} />
      <directionalLight
        position={[-40, 26, 14]}
        color="#ffc995"
        intensity={2.2}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.08}
      >
        <orthographicCamera attach="shadow-camera" args={[-32, 32, 32, -32, 1, 130]} />
      </directionalLight>
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <circleGeometry args={[900]} />
        <meshLambertMaterial color="#3f7ba6" />
      </mesh>
    </>
  );
}

export function Route({ path }: { path: WaypointPath }): ReactNode {
  const points = useMemo(() => path.getSpacedPoints(200), [path]);
  return <Line points={points} color="#fff4e0" lineWidth={1.5} dashed dashSize={0.5} gapSize={0.6} />;
}

export function Lamp({ ref }: { ref: Ref<Group> }): ReactNode {
  const beam = useMemo(createBeam, []);
  return (
    <group ref={ref} name="lamp" position-y={LAMP_HEIGHT}>
      <mesh>
        <sphereGeometry args={[0.55]} />
        <meshBasicMaterial color="#fff3c4" />
      </mesh>
      <mesh geometry={beam}>
        <meshBasicMaterial vertexColors transparent blending={AdditiveBlending} depthWrite={false} side={DoubleSide} />
      </mesh>
    </group>
  );
}

export function Airship({ ref, children }: { ref: Ref<Group>; children: ReactNode }): ReactNode {
  return (
    <group ref={ref} name="airship">
      <primitive object={airship} />
      {children}
    </group>
  );
}
