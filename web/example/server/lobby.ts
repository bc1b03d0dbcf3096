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
  /** By the secret of the device that each was made for. */
  private readonly homes = new Map<string, Room>();

  constructor(private readonly settings: LobbySettings) {}

  find(id: unknown): Room {
    this.closeIdle();
    const room = this.rooms.get(id as string);
    if (!room) throw new Refusal("no-such-room");
    return room;
  }

  /** The device's own room, which is made at its first visit. Two tabs that ask at once get the same one. */
  home(secret: string): Room {
    this.closeIdle();
    let room = this.homes.get(secret);
    if (!room) {
      if (this.rooms.size >= this.settings.mostRooms) throw new Refusal("too-many-rooms");
      room = new Room(this.settings);
      this.rooms.set(room.id, room);
      this.homes.set(secret, room);
    }
    return room;
  }

  private closeIdle(): void {
    for (const [secret, room] of this.homes) {
      if (Date.now() - room.lastUsed < this.settings.idleMinutes * 60_000) continue;
      this.homes.delete(secret);
      this.rooms.delete(room.id);
      void room.close();
    }
  }
}
