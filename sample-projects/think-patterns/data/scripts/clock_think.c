// A controller with no AI: it has to schedule itself.
void main()
{
    void self = getlocalvar("self");
    setglobalvar("seconds", openborvariant("elapsed_time") / openborvariant("game_speed"));
    changeentityproperty(self, "nextthink", openborvariant("elapsed_time") + openborvariant("game_speed"));
}
