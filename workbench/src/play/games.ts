// The game for each kind of 3D level.
import type { StartGame } from "../part";
import { makeFall } from "./fall/game";
import { Session } from "./frame/session";
import { makeRace } from "./race/game";
import { makeRoam } from "./roam/game";
import { rogueMaker } from "./rogue/game";

export const playModules: StartGame = (host, bench, leave) => {
    const makeRogue = rogueMaker();
    return new Session(host, bench, leave, (setting) => {
        const { route } = setting.level;
        return route?.isClosed ? makeRace(setting, route) : makeRogue(setting);
    });
};

export const playFormation: StartGame = (host, bench, leave) => new Session(host, bench, leave, makeFall);

export const playLand: StartGame = (host, bench, leave) => new Session(host, bench, leave, makeRoam);
