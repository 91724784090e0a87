// The scenery. Each set repeats, so a camera finds something to see wherever it is.
import * as THREE from "three";

export interface FilmSet {
  scene: THREE.Scene;
  /** Someone to look at, and to keep framed. */
  figure: THREE.Object3D;
  /** Brings the scenery to a camera, with the ground at this height. */
  surround(position: THREE.Vector3, floor: number): void;
}

const snapped = (value: number, period: number): number => Math.round(value / period) * period;

/** The width, height and depth of a box, where the middle of its base is, and its colour. */
type Block = [
  width: number,
  height: number,
  depth: number,
  x: number,
  y: number,
  z: number,
  colour: string,
];

function blocks(list: Block[], material: THREE.Material): THREE.InstancedMesh {
  const mesh = new THREE.InstancedMesh(
    new THREE.BoxGeometry().translate(0, 0.5, 0),
    material,
    list.length,
  );
  list.forEach(([width, height, depth, x, y, z, colour], i) => {
    mesh.setMatrixAt(i, new THREE.Matrix4().makeScale(width, height, depth).setPosition(x, y, z));
    mesh.setColorAt(i, new THREE.Color(colour));
  });
  return mesh;
}

function figure(material: THREE.Material): THREE.Object3D {
  return blocks(
    [
      [0.17, 0.85, 0.2, -0.11, 0, 0, "#4a69a8"],
      [0.17, 0.85, 0.2, 0.11, 0, 0, "#4a69a8"],
      [0.46, 0.62, 0.26, 0, 0.85, 0, "#ff922b"],
      [0.12, 0.58, 0.14, -0.31, 0.87, 0, "#e8771a"],
      [0.12, 0.58, 0.14, 0.31, 0.87, 0, "#e8771a"],
      [0.23, 0.26, 0.23, 0, 1.52, 0, "#f1e3d3"],
    ],
    material,
  );
}

function repeated(tile: Block[], period: number, across: number[], along: number[]): Block[] {
  const moved = (x: number, z: number): Block[] =>
    tile.map(
      (block) => block.with(3, block[3] + x * period).with(5, block[5] + z * period) as Block,
    );
  return across.flatMap((x) => along.flatMap((z) => moved(x, z)));
}

function paving(size: number): THREE.Mesh {
  const shades = [118, 126, 144, 255, 104, 112, 130, 255];
  const map = new THREE.DataTexture(
    Uint8Array.from([...shades, ...shades.slice(4), ...shades.slice(0, 4)]),
    2,
    2,
  );
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.repeat.set(size / 4, size / 4);
  map.colorSpace = THREE.SRGBColorSpace;
  map.needsUpdate = true;
  // Software renderers misdraw a triangle with a corner exactly beside the camera, so none is at 0.
  return new THREE.Mesh(
    new THREE.PlaneGeometry(size, size, 16, 16).rotateX(-Math.PI / 2).translate(0, 0, 0.3719),
    new THREE.MeshBasicMaterial({ map }),
  );
}

function buildings(): Block[] {
  const sites = [
    [-11, -10, 3, "#8792b0"],
    [-11, -20, 2, "#c79a86"],
    [11, -9, 2, "#d1b48c"],
    [12, -21, 4, "#7386a8"],
  ] as const;
  return sites.flatMap(([x, z, floors, colour]) => {
    const parts: Block[] = [[6, 1.5 + 2.4 * floors, 6, x, 0, z, colour]];
    // Each window is a bar through the whole building, which shows on two walls.
    for (let y = 1.8; y < 2.4 * floors; y += 2.4)
      for (const along of [-1.5, 1.5])
        parts.push(
          [6.1, 1.2, 1.3, x, y, z + along, "#ffe8a8"],
          [1.3, 1.2, 6.1, x + along, y, z, "#ffe8a8"],
        );
    return parts;
  });
}

/**
 * A street along -Z, with things near and far, since moving shows as parallax. A scene's cameras may
 * be anywhere, so for them it is `open`, with no buildings to stand behind.
 */
export function town(open: boolean): FilmSet {
  const PERIOD = open ? 20 : 32;
  const SKY = "#b9c6de";
  const tile: Block[] = [
    ...(open ? [] : buildings()),
    [1, 1, 1, -3, 0, -6, "#b9824f"],
    [0.7, 0.7, 0.7, -3.05, 1, -6, "#d19a62"],
    [1.6, 0.9, 0.6, 3.4, 0, -7.5, "#5f8f8a"],
    [1.2, 1.2, 1.2, 2.8, 0, -17, "#b9824f"],
  ];
  for (const z of [-3, -11, -19, -27])
    for (const x of [-5, 5])
      tile.push([0.12, 3.6, 0.12, x, 0, z, "#2c3346"], [0.4, 0.25, 0.4, x, 3.6, z, "#fff3c4"]);

  const material = new THREE.MeshLambertMaterial();
  const range = open ? [-3, -2, -1, 0, 1, 2, 3] : [-2, -1, 0, 1, 2];
  const scenery = new THREE.Group().add(
    blocks(repeated(tile, PERIOD, range, range), material),
    paving(8 * PERIOD),
  );
  const sun = new THREE.DirectionalLight("#ffe2c0", 2);
  sun.position.set(-3, 4, 3);
  const set = { scene: new THREE.Scene(), figure: figure(material) };
  set.scene.add(scenery, set.figure, sun, new THREE.HemisphereLight("#dbe6ff", "#59607a", 1.7));
  set.scene.background = new THREE.Color(SKY);
  set.scene.fog = new THREE.Fog(SKY, 8, 62);
  return {
    ...set,
    surround: ({ x, z }, floor) =>
      scenery.position.set(snapped(x, PERIOD), floor, snapped(z, PERIOD)),
  };
}

/** Where the side-scroller's ground is. One of its units is 100 pixels. */
export const FLAT_FLOOR = -1.1;

export function sideScroller(): FilmSet {
  const PERIOD = 8;
  const tile: Block[] = [
    [1.2, 1.9, 0.1, -3, FLAT_FLOOR, -3, "#2e3a5c"],
    [1.6, 1.3, 0.1, -0.8, FLAT_FLOOR, -3, "#2a3554"],
    [1, 2.3, 0.1, 1.4, FLAT_FLOOR, -3, "#2e3a5c"],
    [1.3, 1.5, 0.1, 3.1, FLAT_FLOOR, -3, "#2a3554"],
    [1.3, 0.14, 0.1, -1.8, -0.1, -2, "#63c7a6"],
    [1.1, 0.14, 0.1, 1.7, 0.35, -2, "#63c7a6"],
    [0.36, 0.36, 0.1, 1.2, FLAT_FLOOR, -2, "#d19a62"],
    [PERIOD, 0.08, 0.1, 0, FLAT_FLOOR - 0.08, -1.5, "#63c7a6"],
  ];
  for (let i = 0; i < 16; i++) {
    tile.push([0.5, 4, 0.1, i / 2 - 3.75, FLAT_FLOOR - 4, -2, i % 2 ? "#57455a" : "#4b3b4f"]);
    tile.push([0.03, 0.03, 0.1, i / 2 - 4, 0.7 + ((i * 7) % 11) / 9, -4, "#dfe3ec"]);
  }
  for (const x of [-2.1, -1.8, -1.5, 1.7])
    tile.push([0.1, 0.14, 0.1, x, x < 0 ? 0.2 : 0.65, -2, "#ffd43b"]);

  const material = new THREE.MeshBasicMaterial();
  const scenery = blocks(repeated(tile, PERIOD, [-2, -1, 0, 1, 2], [0]), material);
  const set = { scene: new THREE.Scene(), figure: figure(material) };
  set.figure.scale.setScalar(0.4);
  set.scene.add(scenery, set.figure).background = new THREE.Color("#1c2440");
  return { ...set, surround: ({ x }, floor) => scenery.position.set(snapped(x, PERIOD), floor, 0) };
}
