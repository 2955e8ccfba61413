export { Controls } from './controls.js';
export { Demo } from './demo.js';
export { el, messageOf, setText } from './dom.js';
export { fileOpener } from './files.js';
export { formatDuration } from './meter.js';
export { Pointer } from './pointer.js';
export { Sound, type Tune } from './sound.js';
export { Sparks } from './sparks.js';
export { button, type Choice, choice, keyHelp, note, row, section, slider, toggle } from './widgets.js';
