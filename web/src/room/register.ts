// The file for a script tag: importing it registers the element.
import { defineRoomElement } from './room-element.js';

defineRoomElement();
