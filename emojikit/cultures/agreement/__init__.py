"""How far projections agree: the figures of Guntuku, Li, Tay and Ungar (2019), with ceilings."""
