// A layer over the player's input: it cannot walk back past its start.
void main()
{
    void self = getlocalvar("self");
    if (getentityproperty(self, "x") < 50 && getentityproperty(self, "xdir") < 0)
    {
        changeentityproperty(self, "xdir", 0);
    }
}
