% A descent. Each line that starts with ":-" says what must not be. docs/cavern-rules.md lists the predicates.

% Start in the top row and end in the bottom one, by a way of at least seven rooms.
:- start((_, Row)), Row > 0.
:- goal((_, Row)), grid(_, Rows), Row < Rows - 1.
:- #count { R : path(R) } < 7.

% The key is worth a detour.
:- key(R, _), path(R).

% Lava lies deep, and spikes above it.
:- obstacle((_, 0), lava).
:- obstacle((_, Row), spikes), grid(_, Rows), Row = Rows - 1.

% A room with lava has at least three tiles of it.
:- obstacle(_, lava), #count { X, Y : lava(X, Y) } < 3.

% Spikes only hang from ceilings.
:- spikes(X, Y), not solid(X, Y-1).
