/**
 * The `<carom-room>` element: a whole client for online football, from the list of rooms to the replays.
 * @module carom/room
 */
export { defineRoomElement, RoomElement } from './room-element.js';
