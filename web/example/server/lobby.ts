/** The rooms, of which there are only so many, and for only so long. */
import { Refusal } from "../api";
import { Room, type RoomSettings } from "./room";

export interface LobbySettings extends RoomSettings {
  mostRooms: number;
  /** A room closes when nobody has come in, dealt or moved for so long. */
  idleMinutes: number;
}

export class Lobby {
  private readonly rooms = new Map<string, Room>();
  /** By their kind, and the secret of the device that each was made for. */
  private readonly homes = new Map<string, Room>();

  constructor(private readonly settings: LobbySettings) {}

  find(id: unknown): Room {
    this.closeIdle();
    const room = this.rooms.get(id as string);
    if (!room) throw new Refusal("no-such-room");
    return room;
  }

  /** The device's own room of that kind, which is made at its first visit. Two tabs that ask at once get the same one. */
  home(secret: string, blind: boolean): Room {
    this.closeIdle();
    const key = `${blind} ${secret}`;
    let room = this.homes.get(key);
    if (!room) {
      if (this.rooms.size >= this.settings.mostRooms) throw new Refusal("too-many-rooms");
      room = new Room(this.settings, blind);
      this.rooms.set(room.id, room);
      this.homes.set(key, room);
    }
    return room;
  }

  /** A bot's device polls until its room closes. */
  close(): void {
    this.closeIdle(0);
  }

  private closeIdle(minutes = this.settings.idleMinutes): void {
    for (const [key, room] of this.homes) {
      if (Date.now() - room.lastUsed < minutes * 60_000) continue;
      this.homes.delete(key);
      this.rooms.delete(room.id);
      void room.close();
    }
  }
}
