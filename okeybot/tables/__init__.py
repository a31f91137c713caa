"""Live tables: lobby, seats and clocks. They tell a listener what changed, and know no Discord."""
