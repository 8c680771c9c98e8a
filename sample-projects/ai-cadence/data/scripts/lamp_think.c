// The lamp has no native think routine, so nothing but this script moves its nextthink.
// It gives the player a point of health twice a second.
void main()
{
    void self = getlocalvar("self");
    void player = getplayerproperty(0, "entity");
    int pulses = getlocalvar("pulses");

    if (isempty(pulses))
    {
        pulses = 0;
    }
    setlocalvar("pulses", pulses + 1);

    if (player && getentityproperty(player, "health") > 0)
    {
        changeentityproperty(player, "health", getentityproperty(player, "health") + 1);
    }
    changeentityproperty(self, "nextthink", openborvariant("elapsed_time") + openborvariant("game_speed") / 2);
}
