// The bones and the sockets of the pieces, as they are posed.
import { Quaternion, Vector3 } from "three";
import { COLORS, disc, dots, group, lines } from "../drawing";
import { type Frame, type Level, ownBoxOf, type Thing } from "../level";
import type { Key, Overlay } from "./overlay";

function pointIn(thing: Thing, frame: Frame, x = 0, y = 0, z = 0): Vector3 {
    return new Vector3(x, y, z).applyQuaternion(new Quaternion(...frame.rotation)).add(new Vector3(...frame.translation)).applyMatrix4(thing.matrix);
}

/** A length for marks, in keeping with the piece. */
function markLength(thing: Thing): number {
    return ownBoxOf(thing).getSize(new Vector3()).length() / 10;
}

export const skeletons: Overlay = {
    label: "Skeletons",
    about: "The bones of each piece",
    applies: (level) => level.ofKind("module").some((thing) => thing.bones),
    draw(level) {
        const [ends, joints]: Vector3[][] = [[], []];
        for (const thing of level.ofKind("module")) {
            const bones = thing.bones ?? [];
            bones.forEach((bone, index) => {
                const head = pointIn(thing, bone);
                joints.push(head);
                if (bone.parent >= 0) ends.push(pointIn(thing, bones[bone.parent]), head);
                if (!bones.some((other) => other.parent === index)) ends.push(head, pointIn(thing, bone, 0, markLength(thing) / 2));
            });
        }
        return { object: group(lines(ends, COLORS.white, 2), dots(joints, disc(COLORS.violet), 7)), legend: [[COLORS.violet, "bone"]] };
    },
};

function socketsOf(level: Level, isJoined: boolean): { thing: Thing; socket: Frame }[] {
    return level.ofKind("module").flatMap((thing) => (thing.sockets ?? []).filter(({ to }) => Boolean(to) === isJoined).map((socket) => ({ thing, socket })));
}

export const sockets: Overlay = {
    label: "Sockets",
    about: "Where pieces join, with the way out and the way up",
    applies: (level) => level.ofKind("module").some((thing) => thing.sockets),
    draw(level) {
        const object = group();
        const legend: Key[] = [];
        for (const [isJoined, color, text] of [[true, COLORS.green, "joined socket"], [false, COLORS.red, "open socket"]] as const) {
            const found = socketsOf(level, isJoined);
            const ends = found.flatMap(({ thing, socket }) => {
                const [origin, length] = [pointIn(thing, socket), markLength(thing)];
                return [origin, pointIn(thing, socket, 0, 0, -length), origin, pointIn(thing, socket, 0, length)];
            });
            object.add(lines(ends, color, 2), dots(found.map(({ thing, socket }) => pointIn(thing, socket)), disc(color), 11));
            if (found.length) legend.push([color, text]);
        }
        return { object, legend };
    },
};
