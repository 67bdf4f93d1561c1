"""Users' claims, such as gap <= sqrt(n/m)/2: reading them, and testing them against rows."""
