// What lies in the trays of the people at this tablet. Secret cards come only to the tablet that has their seat.

import { Refusal, api, live, redraw } from "../kit/index.js";
import { TABLET_KEY, holdSecretSeats } from "../kit/own-seat.js";

const FRESH_MS = 150;

/** The trays of one game. Only `secret` ones can change. */
export class Trays {
  constructor(secret) {
    this.secret = secret;
    /** By seat. */
    this.pieces = {};
    /** {moment, pads}: by secret card, the pads that would accept it at that moment of the game. */
    this.allowed = null;
    this.fetchedFor = null;
    this.fetching = false;
    holdSecretSeats([]);
  }

  seatOf(piece) {
    return Object.keys(this.pieces).find((seat) => this.pieces[seat].includes(piece));
  }

  /** Null until the table has said so for the present moment. */
  padsFor(piece) {
    return (
      (this.allowed && this.allowed.moment === live.state.game.moment && this.allowed.pads[piece]) || null
    );
  }

  take(seat) {
    return api("POST", `${live.state.virtual_table.url}/seats/${seat}`, { key: TABLET_KEY });
  }

  /** For another tablet's seat this asks for the PIN. */
  free(seat) {
    return api("POST", `${live.state.virtual_table.url}/seats/${seat}/free`, { key: TABLET_KEY });
  }

  /** Fetches them again where the state has changed, but not for every push of a busy second. */
  refresh() {
    const { state } = live;
    const same = (before) => (this.secret ? before === state : before.game.moment === state.game.moment);
    if (this.fetching || (this.fetchedFor && same(this.fetchedFor))) return;
    this.fetching = true;
    this.fetchedFor = state;
    this.fetch().then(() => {
      redraw();
      setTimeout(() => {
        this.fetching = false;
        if (this.fetchedFor !== live.state) redraw();
      }, FRESH_MS);
    });
  }

  async fetch() {
    try {
      const { game, virtual_table: table } = live.state;
      const { trays, allowed } = await api("GET", `${table.url}/trays?key=${TABLET_KEY}`);
      this.pieces = trays;
      this.allowed = { moment: game.moment, pads: allowed };
      if (this.secret) holdSecretSeats(Object.keys(this.pieces));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Without an answer, the next state is the next try.
      if (!error.status) this.fetchedFor = null;
    }
  }
}
