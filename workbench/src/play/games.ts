// The game for each kind of 3D level.
import { element } from "../dom";
import type { StartGame } from "../part";
import { NoWebGlError } from "../scene/viewport";
import { makeFall } from "./fall/game";
import type { MakeGame } from "./frame/game";
import { Session } from "./frame/session";
import { makeRace } from "./race/game";
import { makeRoam } from "./roam/game";
import { rogueMaker } from "./rogue/game";

/** `maker` is called once a session, so what it gives can remember earlier levels. */
function starter(maker: () => MakeGame): StartGame {
    return (host, bench, leave) => {
        try {
            return new Session(host, bench, leave, maker());
        } catch (error) {
            if (!(error instanceof NoWebGlError)) throw error;
            const notice = element("p", { class: "play-notice", role: "alert" }, `${error.message} `, element("button", { onclick: leave }, "Leave"));
            host.append(notice);
            return { dispose: () => notice.remove() };
        }
    };
}

export const playModules = starter(() => {
    const makeRogue = rogueMaker();
    return (setting) => (setting.level.route?.isClosed ? makeRace(setting, setting.level.route) : makeRogue(setting));
});

export const playFormation = starter(() => makeFall);

export const playLand = starter(() => makeRoam);
