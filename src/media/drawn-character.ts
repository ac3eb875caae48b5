type Pen = OffscreenCanvasRenderingContext2D;

export interface Appearance {
  skin: string;
  shadow: string;
  lips: string;
  hair: string;
  iris: string;
  shirt: string;
  wall: string;
  hasLongHair: boolean;
  faceWidth: number;
  /** Resting faces differ, as real ones do. */
  browHeight: number;
}

/** Each runs from 0, at rest, to 1. Those with a direction also run to -1. */
export interface Pose {
  browRaise: number;
  browScrunch: number;
  smile: number;
  grimace: number;
  mouthOpen: number;
  blink: number;
  gazeX: number;
  gazeY: number;
  turn: number;
  tilt: number;
  shrug: number;
  hand: number;
}

/** The drawing's own units. */
export const SCENE = { width: 480, height: 360 };

const COMPLEXIONS = [
  { skin: "#f3cdb0", shadow: "#cf9a78", lips: "#c9716c" },
  { skin: "#e6b48f", shadow: "#b9815c", lips: "#b8625c" },
  { skin: "#cd9468", shadow: "#9c6540", lips: "#a2524a" },
  { skin: "#a56f4a", shadow: "#76482c", lips: "#7f3f3a" },
] as const;
const HAIR = ["#241a16", "#3d2817", "#5c3a1e", "#70401f"] as const;
const IRISES = ["#4a2f1b", "#2f4f66", "#3f5233", "#2b1c12"] as const;
const SHIRTS = ["#2f7f86", "#c9603f", "#5865a8", "#d2a033", "#5c8d4e", "#9a5688"] as const;
const WALLS = ["#dfe8e6", "#ece4d6", "#dde3ee", "#e4e9da"] as const;
const SIDES = [-1, 1];

export function appearance(random: () => number): Appearance {
  const pick = <Item>(items: readonly [Item, ...Item[]]): Item =>
    items[Math.floor(random() * items.length)] ?? items[0];
  return {
    ...pick<(typeof COMPLEXIONS)[number]>(COMPLEXIONS),
    hair: pick(HAIR),
    iris: pick(IRISES),
    shirt: pick(SHIRTS),
    wall: pick(WALLS),
    hasLongHair: random() < 0.5,
    faceWidth: 0.96 + 0.08 * random(),
    browHeight: 4 * random() - 2,
  };
}

/** Draws one frame: a child at a desk, shaded enough for a face tracker to follow. */
export function drawCharacter(pen: Pen, look: Appearance, pose: Pose): void {
  pen.lineCap = "round";
  fill(pen, `M0 0H${SCENE.width}V${SCENE.height}H0Z`, look.wall);
  fill(pen, "M24 36h84v110h-84Z", "#ffffff80");
  fill(pen, "M372 150h108v7h-108ZM388 108h13v42h-13ZM404 116h11v34h-11ZM418 102h15v48h-15Z", "#00000018");
  pen.save();
  pen.translate(SCENE.width / 2, 150);
  const withHead = (draw: () => void): void => {
    pen.save();
    pen.translate(pose.turn * 8, 80 + pose.shrug * 5);
    pen.rotate(pose.tilt * 0.32);
    pen.translate(0, -80);
    pen.scale(look.faceWidth, 1);
    draw();
    pen.restore();
  };
  if (look.hasLongHair)
    withHead(() => fill(pen, "M-76 -30C-96 50 -92 112 -60 116H60C92 112 96 50 76 -30Z", look.hair));
  drawBody(pen, look, pose);
  withHead(() => drawHead(pen, look, pose));
  if (pose.hand > 0) drawHand(pen, look, pose.hand);
  pen.restore();
}

function drawBody(pen: Pen, look: Appearance, pose: Pose): void {
  const top = 128 - 30 * pose.shrug;
  const shoulders = `M-34 110L-96 ${top}Q-132 ${top + 12} -138 215H138Q132 ${top + 12} 96 ${top}L34 110Z`;
  fill(pen, shoulders, look.shirt);
  stroke(pen, "M-92 172L-96 215M92 172L96 215", "#00000022", 3);
  fill(pen, "M-29 50L-32 112Q0 146 32 112L29 50Z", look.shadow);
  stroke(pen, "M-35 111Q0 150 35 111", "#ffffff70", 6);
}

function drawHead(pen: Pen, look: Appearance, pose: Pose): void {
  const shift = pose.turn * 20;
  const chin = 88 + 5 * pose.mouthOpen;
  oval(pen, 0, -32, 76, 76, look.hair);
  for (const side of SIDES) oval(pen, side * 67 - shift * 0.3, 6, 9, 17, look.shadow);
  const skin = pen.createRadialGradient(shift, -4, 34, shift * 0.5, 0, 100);
  skin.addColorStop(0, look.skin);
  skin.addColorStop(1, look.shadow);
  const jaw = `C66 40 44 ${chin - 4} ${shift * 0.6} ${chin}C-44 ${chin - 4} -66 40 -66 -10`;
  fill(pen, `M-66 -10C-70 -112 70 -112 66 -10${jaw}Z`, skin);
  fill(
    pen,
    "M-68 -14C-84 -124 84 -124 68 -14C62 -44 52 -60 30 -70C0 -56 -36 -58 -52 -56Q-64 -40 -68 -14Z",
    look.hair,
  );

  pen.translate(shift, 0);
  pen.scale(1 - 0.14 * Math.abs(pose.turn), 1);
  for (const side of SIDES) {
    glow(pen, side * 40, 28 - 5 * pose.smile, 22, "#e0605a", "38");
    drawEye(pen, look, pose, side);
    drawBrow(pen, look, pose, side);
  }
  drawNose(pen, look, shift * 0.3);
  drawMouth(pen, look, pose);
}

function drawEye(pen: Pen, look: Appearance, pose: Pose, side: number): void {
  const x = side * 28;
  const squint = 0.4 * pose.browScrunch + 0.2 * pose.smile + (side > 0 ? 0.7 * pose.grimace : 0);
  const open = Math.max(0.05, (1 + 0.3 * pose.browRaise - squint) * (1 - pose.blink));
  const lid = `M${x - 14} -7Q${x} ${-7 - 15 * open} ${x + 14} -7`;
  const eye = `${lid}Q${x} ${-7 + 11 * open} ${x - 14} -7Z`;
  glow(pen, x - side * 2, -10, 24, look.shadow, "c0");
  fill(pen, eye, "#f7f3ee");
  pen.save();
  pen.clip(new Path2D(eye));
  const [irisX, irisY] = [x + 7 * pose.gazeX, -8.5 + 4 * pose.gazeY];
  oval(pen, irisX, irisY, 6.6, 6.6, look.iris);
  oval(pen, irisX, irisY, 3.2, 3.2, "#0d0907");
  oval(pen, irisX + 2, irisY - 2, 1.4, 1.4, "#ffffff");
  pen.restore();
  stroke(pen, lid, "#2a1a14", 2.2);
  stroke(pen, `M${x - 13} -13Q${x} ${-14 - 12 * open} ${x + 13} -13`, look.shadow, 1.2);
}

function drawBrow(pen: Pen, look: Appearance, pose: Pose, side: number): void {
  const y = -28 - look.browHeight - 11 * pose.browRaise + 3 * pose.browScrunch;
  const inner = `${side * (12 - 5 * pose.browScrunch)} ${y + 1 + 7 * pose.browScrunch}`;
  const arch = y - 7 - 4 * pose.browRaise + 5 * pose.browScrunch;
  stroke(pen, `M${inner}Q${side * 31} ${arch} ${side * 46} ${y + 3}`, look.hair, 4.6);
  pen.globalAlpha = pose.browScrunch;
  stroke(pen, `M${side * 3} -20L${side * 4} -34`, look.shadow, 1.6);
  pen.globalAlpha = 1;
}

function drawNose(pen: Pen, look: Appearance, x: number): void {
  glow(pen, x, 27, 17, look.shadow, "e0");
  stroke(pen, `M-8 -4Q${x - 6} 10 ${x - 11} 20M8 -4Q${x + 6} 10 ${x + 11} 20`, `${look.shadow}70`, 3);
  oval(pen, x, 20, 9, 7, look.skin);
  stroke(pen, `M${x - 12} 19q-5 8 2 10M${x + 12} 19q5 8 -2 10`, look.shadow, 2);
  for (const side of SIDES) oval(pen, x + side * 6.5, 28, 3.4, 1.9, "#4a281cc0");
}

function drawMouth(pen: Pen, look: Appearance, pose: Pose): void {
  const half = 21 + 9 * pose.smile - 4 * pose.mouthOpen + 3 * pose.grimace;
  const corner = 51 - 8 * pose.smile;
  const left = `${-half + 7 * pose.grimace} ${corner + 8 * pose.grimace}`;
  const right = `${half + 5 * pose.grimace} ${corner - 6 * pose.grimace}`;
  const gap = 1.5 + 19 * pose.smile + 20 * pose.mouthOpen + 9 * pose.grimace;
  glow(pen, 0, 64 + gap / 2, 14, look.shadow, "90");
  fill(pen, `M${left}Q-9 43 -4 44.5L0 46L4 44.5Q9 43 ${right}Q0 ${72 + gap} ${left}Z`, look.lips);
  const opening = `M${left}Q0 52 ${right}Q0 ${53 + gap} ${left}Z`;
  fill(pen, opening, "#431a1a");
  if (gap < 5) return;
  pen.save();
  pen.clip(new Path2D(opening));
  fill(pen, "M-22 40H22V51Q0 58 -22 51Z", "#faf7f0");
  pen.restore();
}

/** The back of a hand, which rises from below the frame to the cheek. */
function drawHand(pen: Pen, look: Appearance, reach: number): void {
  pen.translate(-62, 290 - 200 * reach);
  pen.rotate(0.22);
  const limb = (path: string, width: number): void => {
    stroke(pen, path, look.shadow, width + 3);
    stroke(pen, path, look.skin, width - 1);
  };
  limb("M0 30L-2 90", 36);
  limb("M16 24Q36 10 46 -14", 14);
  const fingers = [
    { from: -20, x: -33, y: -52 },
    { from: -7, x: -14, y: -70 },
    { from: 6, x: 6, y: -76 },
    { from: 19, x: 26, y: -68 },
  ];
  for (const { from, x, y } of fingers) {
    limb(`M${from} -10L${x} ${y}`, 12);
    oval(pen, x, y + 2, 3.4, 4.6, "#ffe6dc90");
    stroke(pen, `M${(from + x) / 2 - 3} ${(y - 10) / 2}h6`, look.shadow, 1);
  }
  stroke(pen, "M-27 -14Q-30 18 -18 42", look.shadow, 3);
  fill(pen, "M-26 -16Q0 -26 25 -18L28 14L16 46H-17Q-28 18 -26 -16Z", look.skin);
  stroke(pen, "M-14 -12L-8 20M0 -15V20M13 -13L8 20", `${look.shadow}50`, 2);
  fill(pen, "M-24 70H22L26 200H-32Z", look.shirt);
  stroke(pen, "M-24 70H22L26 200H-32Z", "#00000030", 2);
}

function fill(pen: Pen, path: string, paint: string | CanvasGradient): void {
  pen.fillStyle = paint;
  pen.fill(new Path2D(path));
}

function stroke(pen: Pen, path: string, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(new Path2D(path));
}

function oval(pen: Pen, x: number, y: number, rx: number, ry: number, paint: string | CanvasGradient): void {
  pen.fillStyle = paint;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** A soft spot of colour. `alpha` is two hex digits. */
function glow(pen: Pen, x: number, y: number, radius: number, colour: string, alpha: string): void {
  const paint = pen.createRadialGradient(x, y, 0, x, y, radius);
  paint.addColorStop(0, colour + alpha);
  paint.addColorStop(1, `${colour}00`);
  oval(pen, x, y, radius, radius, paint);
}
