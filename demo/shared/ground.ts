import { CanvasTexture, Mesh, MeshLambertMaterial, PlaneGeometry, RepeatWrapping, SRGBColorSpace } from 'three';

const WIDTH = 40;
const TILES = 320;

function createTiles(): CanvasTexture<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(128, 128);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = '#67799a';
  context.fillRect(0, 0, 128, 128);
  context.fillStyle = '#566889';
  context.fillRect(1, 1, 126, 126);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(TILES);
  texture.anisotropy = 2;
  return texture;
}

/** The ground for a scene of radius 1, with faint tiles that make speed easy to see. */
export function createGround(): Mesh {
  // Pushed back in depth, so that whatever lies flat on it does not flicker.
  const material = new MeshLambertMaterial({
    map: createTiles(),
    polygonOffset: true,
    polygonOffsetFactor: 2,
    polygonOffsetUnits: 2,
  });
  const ground = new Mesh(new PlaneGeometry(WIDTH, WIDTH, 16, 16).rotateX(-Math.PI / 2), material);
  ground.receiveShadow = true;
  return ground;
}
