% The tiles of one room. It is solved together with flip.lp or jump.lp, which give the moves, and with these facts:
%
%   room(R), obstacle(R, Kind) and the rest of what graph.lp decided about this room
%   size(W, H)               X runs from 0 to W - 1, and Y downward from 0 to H - 1
%   _can(X, Y, Kind)         the tile may be open, solid, lava or spikes
%   drawn(X, Y)              the user has given the tile, so it need not look like a cave
%   _beyond(X, Y)            just outside the room: the far half of a door
%   _port(P, X, Y)           a tile of a door, or of a spot that must be reached. Port 0 is the entrance
%   _entry(P, X, Y, G)       a state, with gravity G, in which the player can come in
%   _exit(P, X, Y, G)        and one in which they can leave
%   _barred(P, X, Y)         at the end of a drop: a tile that they must not get back to
%   _take_off(P)             the port is left by a jump, so only from rest and with nothing overhead
%   _first(X, Y, G)          the state whose fall ends at the hub
%   _open_tiles(Least, Most)
%   _sketch(X, Y, Kind)      a random picture of a cave, which the search starts from
%
% Names that start with "_" are private. docs/cavern-rules.md describes the others.

tile(0..W-1, 0..H-1) :- size(W, H).
_hazard(Kind) :- obstacle(_, Kind).
_way(-1; 1).
_step(-1, 0; 1, 0; 0, -1; 0, 1).
_pull(down, 1; up, -1).

% ---- Tiles ----

{ open(X, Y) } :- _can(X, Y, open).
{ lava(X, Y) } :- _can(X, Y, lava).
{ spikes(X, Y) } :- _can(X, Y, spikes).
solid(X, Y) :- tile(X, Y), not open(X, Y), not lava(X, Y), not spikes(X, Y).
:- solid(X, Y), not _can(X, Y, solid).
:- open(X, Y), lava(X, Y).
:- open(X, Y), spikes(X, Y).
:- lava(X, Y), spikes(X, Y).

% Whatever surrounds the room counts as solid, but for its doors.
_wall(X, Y) :- solid(X, Y).
_wall(X, Y) :- size(W, H), X = (-1; W), Y = -1..H, not _beyond(X, Y).
_wall(X, Y) :- size(W, H), X = -1..W, Y = (-1; H), not _beyond(X, Y).

% Lava lies in a basin under open air. Spikes sit on a floor or hang from a ceiling. _can sees to this for drawn ones.
:- lava(X, Y), not drawn(X, Y), not solid(X, Y+1).
:- lava(X, Y), not drawn(X, Y), not open(X, Y-1).
:- lava(X, Y), not drawn(X, Y), _way(D), not solid(X+D, Y), not lava(X+D, Y).
:- spikes(X, Y), not drawn(X, Y), not solid(X, Y+1), not solid(X, Y-1).

% ---- No trap ----

% A state is (X, Y, Gravity), and _move(From, To) is a MUST move.
rest(X, Y, G) :- open(X, Y), _gravity(G), _pull(G, D), _wall(X, Y+D).

% MUST moves lead from the hub to each port. Falls are forced, so the hub reaches what the first state does.
_must((X, Y, G)) :- _first(X, Y, G).
_must(To) :- _must(From), _move(From, To).
reached(X, Y) :- _must((X, Y, G)), _gravity(G).

_left_by(P) :- _exit(P, X, Y, G), _must((X, Y, G)), not _take_off(P).
_left_by(P) :- _exit(P, X, Y, G), _must((X, Y, G)), _take_off(P), rest(X, Y, G), open(X, Z) : Z = 0..Y-1.
:- _exit(P, _, _, _), not _left_by(P).
:- _barred(P, X, Y), reached(X, Y), not _take_off(P).
:- _barred(P, X, Y), reached(X, Y), _take_off(P), rest(X, Y, down), open(X, Z) : Z = 0..Y-1.

% They lead back to it from each entry and each rest state.
_falling(X, Y, G) :- _first(X, Y, G).
_falling(X, Y+D, G) :- _falling(X, Y, G), _pull(G, D), open(X, Y+D).
_home((X, Y, G)) :- _falling(X, Y, G), rest(X, Y, G).
_home(From) :- _home(To), _move(From, To).
:- _entry(_, X, Y, G), not _home((X, Y, G)).
:- rest(X, Y, G), not drawn(X, Y), not _home((X, Y, G)).
:- rest(X, Y, G), drawn(X, Y), _entered(X, Y), not _home((X, Y, G)).

% A pocket that the user has sealed off can trap nobody. There are no others: one with a floor would be a trap, so
% only rooms with hazards need this search for them.
_may_hide :- drawn(_, _).
_may_hide :- _hazard(_).
_entered(X, Y) :- _may_hide, _port(_, X, Y).
_entered(X, Y) :- _entered(A, B), _step(I, J), X = A+I, Y = B+J, open(X, Y).
:- _may_hide, open(X, Y), not drawn(X, Y), not _entered(X, Y).

% ---- The obstacle ----

:- _hazard(lava), not lava(_, _).
:- _hazard(spikes), not spikes(_, _).

% The columns of the hazards cut the entrance off from all other ports. Any set of tiles that holds the entrance,
% and that no open way leads out of, proves it.
_column(X, Y) :- _hazard(_), lava(X, Y).
_column(X, Y) :- _hazard(_), spikes(X, Y).
_column(X, Y) :- _column_up(X, Y).
_column(X, Y) :- _column_down(X, Y).
_column_up(X, Y-1) :- _hazard(_), lava(X, Y), open(X, Y-1).
_column_up(X, Y-1) :- _hazard(_), spikes(X, Y), open(X, Y-1).
_column_up(X, Y-1) :- _column_up(X, Y), open(X, Y-1).
_column_down(X, Y+1) :- _hazard(_), spikes(X, Y), open(X, Y+1).
_column_down(X, Y+1) :- _column_down(X, Y), open(X, Y+1).
{ _near(X, Y) } :- _hazard(_), _can(X, Y, open).
:- _near(X, Y), _step(I, J), open(X+I, Y+J), not _column(X+I, Y+J), not _near(X+I, Y+J).
:- _hazard(_), _port(0, X, Y), not _near(X, Y).
:- _port(P, X, Y), P > 0, _near(X, Y).
:- _port(_, X, Y), _column(X, Y).

% ---- Looks ----

:- _open_tiles(Least, Most), not Least { not solid(X, Y) : tile(X, Y) } Most.

% Each open tile is in an open block of 2 x 2.
_air(X, Y) :- open(X, Y).
_air(X, Y) :- _beyond(X, Y).
_block(X, Y) :- _air(X, Y), _air(X+1, Y), _air(X, Y+1), _air(X+1, Y+1).
:- open(X, Y), not drawn(X, Y), not _block(X, Y), not _block(X-1, Y), not _block(X, Y-1), not _block(X-1, Y-1).

% No solid tile stands alone, or touches another only at a corner.
:- solid(X, Y), not drawn(X, Y), not _wall(X-1, Y), not _wall(X+1, Y), not _wall(X, Y-1), not _wall(X, Y+1).
:- solid(X, Y), _way(D), solid(X+D, Y+1), not solid(X+D, Y), not solid(X, Y+1),
   not drawn(X, Y), not drawn(X+D, Y+1), not drawn(X+D, Y), not drawn(X, Y+1).

% Hazards come in runs.
:- lava(X, Y), not drawn(X, Y), not lava(X-1, Y), not lava(X+1, Y).
:- spikes(X, Y), not drawn(X, Y), not spikes(X-1, Y), not spikes(X+1, Y).

% Spikes point into open air.
:- spikes(X, Y), not drawn(X, Y), not open(X, Y-1), not open(X, Y+1).

% ---- The search ----

#heuristic open(X, Y) : _sketch(X, Y, open). [1, true]
#heuristic solid(X, Y) : _can(X, Y, open), not _sketch(X, Y, _). [1, true]
#heuristic lava(X, Y) : _sketch(X, Y, lava). [2, true]
#heuristic spikes(X, Y) : _sketch(X, Y, spikes). [2, true]

#show open/2.
#show lava/2.
#show spikes/2.
