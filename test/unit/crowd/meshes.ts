import { BatchedMesh, BoxGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, Quaternion, Vector3 } from 'three';

export function instanced(count, capacity = count) {
  return Object.assign(new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), capacity), { count });
}

export function batched(count, capacity = count + 5) {
  const mesh = new BatchedMesh(capacity, 100, 100, new MeshBasicMaterial());
  const box = mesh.addGeometry(new BoxGeometry());
  for (let i = 0; i < count; i++) mesh.addInstance(box);
  return mesh;
}

export const MESHES = [
  ['InstancedMesh', instanced],
  ['BatchedMesh', batched],
] as const;

export function poseOf(mesh, index) {
  const pose = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() };
  const matrix = new Matrix4();
  mesh.getMatrixAt(index, matrix);
  matrix.decompose(pose.position, pose.quaternion, pose.scale);
  return pose;
}
