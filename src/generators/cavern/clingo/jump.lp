% The moves of "movement: jump", for room.lp. docs/cavern-movement.md defines them. They need more facts:
%
%   _jump_height(H)
%   _leap(Span, Headroom)   the least headroom that a level stretch of so many tiles needs
%   _all_ledges             the hub must reach every floor

_gravity(down).

% In the state (X, Y, rising(Left)), the player can rise Left tiles more. What they do not use is their headroom,
% so they may give some up. Stepping off a ledge is a jump that does not rise.
_move((X, Y, down), (X, Y, rising(H))) :- rest(X, Y, down), _jump_height(H).
_move((X, Y, rising(Left)), (X, Y-1, rising(Left-1))) :- _can(X, Y, open), open(X, Y-1), _jump_height(H), Left = 1..H.
_move((X, Y, rising(Left)), (X, Y, rising(Left-1))) :- _can(X, Y, open), _jump_height(H), Left = 1..H.
_move((X, Y, rising(0)), (X, Y, down)) :- _can(X, Y, open).
_move((X, Y, rising(Headroom)), (X+Span, Y, down)) :- _stretch(X, Y, Span, Headroom).
_move((X+Span, Y, rising(Headroom)), (X, Y, down)) :- _stretch(X, Y, Span, Headroom).
_move((X, Y, down), (X, Y+1, down)) :- open(X, Y), open(X, Y+1).

% The tiles from X to X + Span are open, and so are Headroom tiles above each.
_clear(X, Y, 0) :- open(X, Y).
_clear(X, Y, Headroom+1) :- _clear(X, Y, Headroom), open(X, Y-Headroom-1), _jump_height(H), Headroom < H.
_stretch(X, Y, Span, Headroom) :- _leap(Span, Headroom), _clear(X, Y, Headroom), _clear(X+Span, Y, Headroom),
                                  _clear(X+I, Y, Headroom) : I = 1..Span-1.

% A ledge out of reach is wasted space.
:- _all_ledges, rest(X, Y, down), not drawn(X, Y), not reached(X, Y).
