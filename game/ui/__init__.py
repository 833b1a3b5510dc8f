"""The parts that the sample's screens are made of, in plain arcade."""
