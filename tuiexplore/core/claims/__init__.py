"""Users' claims, such as gap <= sqrt(n/m)/2: reading them, and holding them against rows."""

from tuiexplore.core.claims.claim import LEFT, RIGHT, Claim

__all__ = ["LEFT", "RIGHT", "Claim"]
