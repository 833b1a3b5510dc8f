@version 1
# Every part of the format.

@image orc
The orc waits.

@transition burn 1.5 in_quad
@image black
@effect burning, aura
Then the light fails: 100% {gone}.
\@ is only a sign here.

@effect none
@image wolf
@transition iris
Café.
