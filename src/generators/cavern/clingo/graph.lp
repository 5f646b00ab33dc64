% The graph of rooms. A room is (Column, Row), from (0, 0) at the top left. It is solved with these facts:
%
%   grid(Columns, Rows), size(Width, Height)
%   _closed(R, Side)                 there can be no door
%   _opening(R, Side)                the user has drawn one
%   _is_drawn(R)                     from a template, so it should not be an obstacle
%   _drawn_hazard(Kind)              a template or a pin has some
%   _given_start(R), _given_goal(R)
%   _keys(N), _loops(Most), _drops(Most)
%   _drop_side(Side)                 the player can leave by a drop on this side
%   _hazard(Kind)
%   _misfit(Kind, Entrance, Doors)   no room with these doors has space for the hazard
%   _sketch(R, What)                 a random maze: the Side of a door, or gate(N)
%   _luck(R, What, Luck)             from 0 to 99: how much a random draw would like that of the room
%
% Names that start with "_" are private. docs/cavern-rules.md describes the others.

room((0..Columns-1, 0..Rows-1)) :- grid(Columns, Rows).
_side(left, -1, 0; right, 1, 0; top, 0, -1; bottom, 0, 1).
_opposite(left, right; right, left; top, bottom; bottom, top).
_beside((C, R), S, (C+X, R+Y)) :- room((C, R)), _side(S, X, Y), room((C+X, R+Y)).
_can_link(A, S, B) :- _beside(A, S, B), _opposite(S, O), not _closed(A, S), not _closed(B, O).

% ---- A tree from the start ----

1 { start(R) : room(R) } 1.
1 { goal(R) : room(R) } 1.
:- _given_start(R), not start(R).
:- _given_goal(R), not goal(R).
:- start(R), goal(R), not grid(1, 1).

% Each other room is entered from one neighbour, and these links have no cycle.
1 { entrance(R, S) : _can_link(R, S, _) } 1 :- room(R), not start(R).
_parent(R, P) :- entrance(R, S), _beside(R, S, P).
#edge (R, P) : _parent(R, P).

path(R) :- goal(R).
path(P) :- path(R), _parent(R, P).

% ---- Keys and gates ----

% Gate N shuts the entrance of a room on the path. It leads from zone N - 1, which holds key N, into zone N.
1 { gate(R, N) : room(R) } 1 :- _keys(Count), N = 1..Count.
1 { key(R, N) : room(R) } 1 :- _keys(Count), N = 1..Count.
_is_gated(R) :- gate(R, _).
zone(R, 0) :- start(R).
zone(R, N) :- gate(R, N).
zone(R, N) :- _parent(R, P), zone(P, N), not _is_gated(R).
:- room(R), 2 { zone(R, N) }.
:- _is_gated(R), not path(R).
:- gate(R, N), _parent(R, P), not zone(P, N-1).
:- key(R, N), not zone(R, N-1).

% ---- More doors ----

% They lie within a zone, so that they lead round no gate. An opening that the user has drawn is a loop for free.
_is_opened(A, S) :- _opening(A, S).
_is_opened(B, O) :- _opening(A, S), _beside(A, S, B), _opposite(S, O).
{ _extra(A, S, loop) } :- _can_link(A, S, B), A < B, _is_opened(A, S).
{ _extra(A, S, loop) } :- _can_link(A, S, B), A < B, not _loops(0).
{ _extra(A, S, drop) } :- _can_link(A, S, _), _drop_side(S), not _drops(0).
:- _loops(Most), #count { A, S : _extra(A, S, loop), not _is_opened(A, S) } > Most.
:- _drops(Most), #count { A, S : _extra(A, S, drop) } > Most.
:- _extra(A, S, _), _beside(A, S, B), zone(A, N), not zone(B, N).

loop(A, S) :- _extra(A, S, loop).
loop(B, O) :- _extra(A, S, loop), _beside(A, S, B), _opposite(S, O).
drop(A, S) :- _extra(A, S, drop).
:- _beside(A, S, B), A < B, _opposite(S, O), 2 { entrance(A, S); entrance(B, O); loop(A, S); drop(A, S); drop(B, O) }.

door(R, S) :- entrance(R, S).
door(R, S) :- _extra(R, S, _).
door(B, O) :- entrance(A, S), _beside(A, S, B), _opposite(S, O).
door(B, O) :- _extra(A, S, _), _beside(A, S, B), _opposite(S, O).
link(A, B) :- door(A, S), _beside(A, S, B).

_is_passage(R) :- room(R), 2 { door(R, S) }.
:- goal(R), _is_passage(R).

% ---- Obstacles ----

{ obstacle(R, Kind) } :- room(R), _hazard(Kind).
:- _hazard(Kind), not obstacle(_, Kind), not _drawn_hazard(Kind).
_is_obstacle(R) :- obstacle(R, _).
:- _is_obstacle(R), not _is_passage(R), not start(R), not goal(R).
:- _is_obstacle(B), drop(A, S), _beside(A, S, B).

% Doors is a sum of bits. The start's room has the entrance "none".
_bit(left, 1; right, 2; top, 4; bottom, 8).
_entered_by(R, S) :- entrance(R, S).
_entered_by(R, none) :- start(R).
:- obstacle(R, Kind), _misfit(Kind, Entrance, Doors), _entered_by(R, Entrance),
   door(R, S) : _bit(S, B), Doors & B != 0; not door(R, S) : _bit(S, B), Doors & B = 0.

% ---- The search ----

_follows_sketch(R) :- _sketch(R, S), entrance(R, S).
_follows_sketch(R) :- _sketch(R, S), _beside(R, S, P), _parent(P, R).

% Choices are made from the highest level down, each as wished unless a rule stands against it. Luck orders those
% of a kind, and so makes seeds differ.
#heuristic door(R, S) : _opening(R, S). [1000, true]
#heuristic start(R) : _luck(R, start, L). [900+L, true]
#heuristic goal(R) : _luck(R, goal, L). [800+L, true]
#heuristic _follows_sketch(R) : _luck(R, start, L). [750+L/2, true]
#heuristic entrance(R, S) : _luck(R, S, L). [700+L/2, true]
#heuristic gate(R, N) : _sketch(R, gate(N)). [699@1, true]
#heuristic key(R, N) : _luck(R, key, L), _keys(Count), N = 1..Count, not _is_passage(R), not path(R).
           [600+L/2@1, true]
#heuristic gate(R, N) : _luck(R, gate, L), _keys(Count), N = 1..Count. [500+L, true]
#heuristic key(R, N) : _luck(R, key, L), _keys(Count), N = 1..Count. [400+L, true]
#heuristic _extra(R, S, Kind) : _luck(R, S, L), Kind = (loop; drop). [399-L, true]
#heuristic obstacle(R, Kind) : _luck(R, Kind, L), not start(R), not goal(R). [101+L@1, true]
#heuristic _is_obstacle(R) : _luck(R, Kind, L), _hazard(Kind), not start(R), not goal(R). [100, true]
#heuristic obstacle(R, Kind) : room(R), _hazard(Kind). [1, false]
#heuristic _is_obstacle(R) : _is_drawn(R). [299@1, false]

% Two small obstacle rooms might each want the hole between them at another end.
#heuristic _is_obstacle(A) : _is_obstacle(B), door(A, S), S = (top; bottom), _beside(A, S, B), size(W, _), W < 20.
           [299@1, false]

#show start/1.
#show goal/1.
#show entrance/2.
#show loop/2.
#show drop/2.
#show gate/2.
#show key/2.
#show obstacle/2.
