// Adaptive cadence: it thinks often only while the player is near.
void main()
{
    void self = getlocalvar("self");
    float distance = getentityproperty(getplayerproperty(0, "entity"), "x") - getentityproperty(self, "x");

    changeentityproperty(self, "nextthink", openborvariant("elapsed_time") + (distance * distance < 1600 ? 4 : 80));
}
