"""The numerical methods behind `math` and `**`, in IEEE 754 operations that every host shares."""
