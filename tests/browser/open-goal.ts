// After red's goal it is blue's kick-off, and red starts level with the ball, so holding on cannot score a second.
export const OPEN_GOAL = `{ name: 'Open goal', width: 250, height: 120, redSpawnPoints: [[-40, 0]], blueSpawnPoints: [[0, 100]],
  vertexes: [{ x: -25, y: -99 }, { x: -25, y: 99 }], segments: [{ v0: 0, v1: 1, cGroup: ['blueKO'], cMask: ['red'] }],
  goals: [{ p0: [50, -80], p1: [50, 80], team: 'blue' }] }`;
