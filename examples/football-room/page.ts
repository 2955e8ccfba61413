import { defineRoomElement, RoomElement } from 'carom/room';
import { football } from './game.ts';

defineRoomElement();
const element = new RoomElement();
element.game = football;
element.setAttribute('server', '/');
element.setAttribute('room', 'open-field');
document.body.append(element);
