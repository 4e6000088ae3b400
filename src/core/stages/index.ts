// The kinds of stage, by the names that team files use. Each is a `StageKind`: see kind.ts.

export { factcheck } from './factcheck';
export { facts } from './facts';
export { present } from './present';
export { reflect } from './reflect';
export { research } from './research';
export { review } from './review';
export { verify } from './verify';
export { write } from './write';
